"""Scenes, and the pictures of them."""

from __future__ import annotations

import ctypes as c
import os
import warnings
import weakref
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _colors
from ._library import Bytes, InputError, PainterWarning, c_string, call, create, get, renderer
from ._lock import SharedLock
from ._options import format_of, option_text, options_for
from ._report import Report, copy_report

FilePath = str | os.PathLike[str]
_State = tuple[bytes, _colors.ColorScale | None]


class _Counts(c.Structure):
    """The twin of scene_counts, in pictures.c."""

    _fields_ = tuple((name, c.c_size_t) for name in ("triangles", "lines", "points", "warnings"))


class Scene:
    """Meshes, lines and points. The methods that add to it return it.

    Methods that draw take the command's options as keywords, with `_` for `-`.
    """

    _color_scale: _colors.ColorScale | None = None

    def __init__(self) -> None:
        self._adopt(create("painter_scene_new"))

    def _adopt(self, handle: c.c_void_p) -> None:
        self._handle = handle
        self._lock = SharedLock()
        release = weakref.finalize(self, get, "painter_scene_free", None, handle)
        # Another thread may still be drawing when the interpreter exits.
        release.atexit = False  # type: ignore[misc]

    def _counts(self) -> _Counts:
        counts: _Counts = get("python_count", _Counts, self._handle)
        return counts

    def _add(
        self, function: str, *arguments: object, scale: _colors.ColorScale | None = None
    ) -> Scene:
        with self._lock.writing():
            known = self._counts().warnings
            call(function, self._handle, *arguments)
            self._color_scale = scale or self._color_scale
            messages = [
                get("painter_scene_warning", c.c_char_p, self._handle, index)
                for index in range(known, self._counts().warnings)
            ]
        for message in messages:
            warnings.warn(message.decode(errors="replace"), PainterWarning, stacklevel=3)
        return self

    def load(
        self,
        path: FilePath,
        *,
        format: str | None = None,
        read_from: Iterable[FilePath] | FilePath = (),
    ) -> Scene:
        """Adds a model or a scene file. `read_from` names folders where its textures may lie."""
        for folder in [read_from] if isinstance(read_from, (str, os.PathLike)) else read_from:
            self._add("painter_scene_read_from", c_string(folder))
        return self._add(
            "painter_scene_load_as", c_string(path), c_string(format) if format else None, 0
        )

    def add_statements(self, text: str) -> Scene:
        """Adds lines in the language of scene files: shapes, lights, materials and options."""
        return self._add("painter_scene_add_statements", c_string(text))

    def add_mesh(
        self,
        vertices: Any,
        faces: Any = None,
        *,
        color: Any = None,
        opacity: float = 1.0,
        name: str = "mesh",
        face_colors: ArrayLike | None = None,
        vertex_colors: ArrayLike | None = None,
        values: ArrayLike | None = None,
        cmap: Any = "viridis",
        vmin: float | None = None,
        vmax: float | None = None,
        normals: ArrayLike | None = None,
    ) -> Scene:
        """Adds polygons, or anything that has `vertices` and `faces`. NaN leaves a hole.

        `values`, one for each vertex or each face, are colored by `cmap` from `vmin` to `vmax`.
        """
        if faces is None:
            if not (hasattr(vertices, "vertices") and hasattr(vertices, "faces")):
                raise InputError("add_mesh needs vertices and faces, or a mesh that has both")
            vertices, faces = vertices.vertices, vertices.faces
        if sum(given is not None for given in (color, face_colors, vertex_colors, values)) > 1:
            raise InputError("give only one of color, face_colors, vertex_colors and values")
        positions = _arrays.positions(vertices, "vertices")
        corners, sizes = _arrays.polygons(faces)
        arrays: dict[str, NDArray[Any]] = {
            "positions": positions,
            "corners": corners,
            "sizes": sizes,
        }
        if color is not None:
            arrays["color"] = _colors.color(color)
        if face_colors is not None:
            arrays["face_colors"] = _colors.colors(face_colors, "face_colors", len(sizes))
        if vertex_colors is not None:
            arrays["vertex_colors"] = _colors.colors(vertex_colors, "vertex_colors", len(positions))
        if normals is not None:
            arrays["normals"] = _arrays.positions(normals, "normals").astype(np.float32)
            if len(arrays["normals"]) != len(positions):
                raise InputError(f"normals needs a row for each of the {len(positions)} vertices")
        scale = None
        if values is not None:
            shares, low, high = _arrays.shares(values, (len(positions), len(sizes)), vmin, vmax)
            steps = _colors.color_map(cmap)
            scale = _colors.ColorScale(steps, low, high)
            if len(shares) == len(positions):
                arrays.update(shares=shares, color_map=steps)
            else:
                arrays["face_colors"] = _arrays.steps_at(steps, shares)
        mesh = _arrays.Mesh(
            name=c_string(name or "mesh"),
            vertex_count=len(positions),
            face_count=len(sizes),
            color_map_steps=len(arrays.get("color_map", ())),
            opacity=_arrays.number(opacity, "opacity"),
            **{field: array.ctypes.data for field, array in arrays.items()},
        )
        return self._add("python_add_mesh", c.byref(mesh), scale=scale)

    def add_lines(
        self,
        points: ArrayLike,
        *,
        color: Any = None,
        width: float | None = None,
        name: str = "line",
    ) -> Scene:
        """Adds a line through (n, 3) points, or m lines from (m, n, 3). NaN leaves a gap."""
        rows = _arrays.polylines(points)
        ink = None if color is None else _colors.color(color)
        count, each = rows.size // 3, rows.shape[-2]
        return self._add(
            "python_add_lines",
            c_string(name),
            rows,
            count,
            each,
            ink,
            _arrays.number(0 if width is None else width, "width"),
        )

    def add_points(
        self,
        points: ArrayLike,
        *,
        color: Any = None,
        colors: ArrayLike | None = None,
        values: ArrayLike | None = None,
        cmap: Any = "viridis",
        vmin: float | None = None,
        vmax: float | None = None,
        size: float | None = None,
        name: str = "points",
    ) -> Scene:
        """Adds round dots, `size` pixels wide. NaN leaves one out."""
        rows = _arrays.positions(points, "points")
        ink = None if color is None else _colors.color(color)
        own = None if colors is None else _colors.colors(colors, "colors", len(rows))
        scale = None
        if values is not None:
            shares, low, high = _arrays.shares(values, (len(rows),), vmin, vmax)
            scale = _colors.ColorScale(_colors.color_map(cmap), low, high)
            own = _arrays.steps_at(scale.steps, shares)
        if own is not None:
            rows = np.where(np.isnan(own), np.nan, rows)
        return self._add(
            "python_add_points",
            c_string(name),
            rows,
            len(rows),
            ink,
            own,
            _arrays.number(0 if size is None else size, "size"),
            scale=scale,
        )

    def mappable(self) -> Any:
        """What matplotlib's `colorbar` needs, for the `values` that were added last."""
        if self._color_scale is None:
            raise InputError("a color bar needs a mesh or points that were added with `values`")
        return self._color_scale.mappable()

    @contextmanager
    def _drawing(
        self, keywords: Mapping[str, Any], to_draft: bool = False
    ) -> Iterator[tuple[Any, Any, Any]]:
        """Gives the first arguments of each call that draws: a renderer, the scene and options."""
        with self._lock.reading(), renderer() as lent:
            yield lent, self._handle, options_for(self._handle, keywords, to_draft)

    def _write(self, lent: c.c_void_p, format: int, path: bytes) -> None:
        call("painter_output_check", self._handle, path)
        call("painter_write", lent, format, path)

    def render(self, **options: Any) -> NDArray[np.uint8]:
        """The picture, as height x width x RGB; or RGBA if the background is None."""
        with self._drawing(options) as (lent, scene, chosen):
            made, shape = create("painter_render", lent, scene, chosen), (c.c_int * 3)()
            get("python_image_shape", None, made, shape)
            image = np.empty(tuple(shape), np.uint8)
            get("python_copy_image", None, made, shape, image)
            blank = get("painter_why_blank", c.c_char_p, lent, scene)
        _warn_of_blank(blank)
        return image

    def encode(self, format: str, **options: Any) -> bytes:
        """The bytes of a file in a format such as "png", "svg" or "pdf"."""
        kind, encoded = format_of(c_string(format)), Bytes()
        with self._drawing(options) as (lent, scene, chosen):
            call("python_render_for", lent, scene, chosen, kind)
            call("painter_encode", lent, kind, c.byref(encoded))
            return encoded.copy()

    def save(self, path: FilePath, **options: Any) -> None:
        """Writes the picture, in the format that the extension names."""
        kind = format_of(c_string(path))
        with self._drawing(options) as (lent, scene, chosen):
            call("python_render_for", lent, scene, chosen, kind)
            blank = get("painter_why_blank", c.c_char_p, lent, scene)
            self._write(lent, kind, c_string(path))
        _warn_of_blank(blank)

    def drawing(self, path: FilePath, **options: Any) -> None:
        """Writes a sheet at true scale, with four views, dimensions and a title block."""
        kind = format_of(c_string(path))
        with self._drawing(options, to_draft=True) as first:
            call("painter_draft", *first, kind)
            self._write(first[0], kind, c_string(path))

    def compare(
        self, path: FilePath, vary: Mapping[str, Iterable[Any]] | None = None, **options: Any
    ) -> None:
        """Writes a sheet with a panel for each value, as of `{"order": ["centroid", "exact"]}`."""
        names = {keyword.replace("_", "-"): values for keyword, values in (vary or {}).items()}
        texts = [
            c_string(f"{name}={';'.join(option_text(name, value) for value in values)}")
            for name, values in names.items()
        ]
        kind = format_of(c_string(path))
        with self._drawing(options) as first:
            call("python_compare", *first, (c.c_char_p * len(texts))(*texts), len(texts), kind)
            self._write(first[0], kind, c_string(path))

    def animate(
        self, path: FilePath, *, steps: bool = False, frames: int = 0, fps: int = 0, **options: Any
    ) -> None:
        """Writes a turntable, or with `steps` the picture as it is painted."""
        kind = format_of(c_string(path))
        with self._drawing(options) as (_, scene, chosen):
            call(
                "python_animate",
                scene,
                chosen,
                bool(steps),
                int(frames),
                int(fps),
                kind,
                c_string(path),
            )

    def explain(
        self, path: FilePath | None = None, *, order: str = "centroid", **options: Any
    ) -> Report:
        """Finds where an order goes wrong, and with a path also writes a sheet that shows it."""
        with self._drawing({"order": order, **options}) as first:
            if get("python_is_rearranged", c.c_bool, *first[1:]):
                rest = Scene.__new__(Scene)
                rest.__setstate__((self._snapshot(), None))
                call("painter_scene_rearrange", rest._handle, first[2])
                first = (first[0], rest._handle, first[2])
            report = create("painter_explain", *first)
            try:
                if path is not None:
                    kind = format_of(c_string(path))
                    call("python_explain_sheet", *first, report, kind)
                    self._write(first[0], kind, c_string(path))
                return copy_report(first[1], report)
            finally:
                get("painter_report_free", None, report)

    def _repr_png_(self) -> bytes | None:
        with self._lock.reading():
            own = self._counts()
        return (
            self.encode("png", size=(640, 480)) if own.triangles + own.lines + own.points else None
        )

    def __repr__(self) -> str:
        with self._lock.reading():
            own = self._counts()
        return f"<painter.Scene: {own.triangles} triangles, {own.lines} lines, {own.points} points>"

    def __getstate__(self) -> _State:
        with self._lock.reading():
            return self._snapshot(), self._color_scale

    def _snapshot(self) -> bytes:
        snapshot, options = Bytes(), options_for(self._handle, {})
        call("painter_scene_snapshot", self._handle, options, c.byref(snapshot))
        try:
            return snapshot.copy()
        finally:
            get("python_free", None, c.c_void_p(snapshot.data))

    def __setstate__(self, state: _State) -> None:
        snapshot, self._color_scale = state
        self._adopt(create("python_restore", snapshot, len(snapshot)))


def _warn_of_blank(why: bytes | None) -> None:
    if why:
        warnings.warn(f"the picture is blank: {why.decode()}", PainterWarning, stacklevel=3)


def load(
    path: FilePath, *, format: str | None = None, read_from: Iterable[FilePath] | FilePath = ()
) -> Scene:
    """Reads a model or a scene file. `read_from` names folders where its textures may lie."""
    return Scene().load(path, format=format, read_from=read_from)
