"""Draws what shows of a plot, with matplotlib's renderer.

Opaque faces go first. Then lines, markers and glass go from the back, by how many panes of glass
lie in front of them.
"""

from __future__ import annotations

import inspect
import math
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.artist import allow_rasterization
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox, IdentityTransform, TransformedPath
from numpy.typing import NDArray

from ._groups import translucent_group
from ._order import DOT, FILL, OUTLINE, Marks, Order, butts
from ._plot import Plot

_AS_IT_IS = IdentityTransform()

# In pixels, the stroke of the underlay that closes seams: see painter_layer, in paths.h.
_SEAM = 1.2

# In levels of 255. Seams that let less through, as under other glass, are not worth an underlay.
_FAINT = 4

# More fills than this get a coarse underlay, and not a copy of themselves.
_MANY_FILLS = 64

# So few are drawn sooner one by one than as a collection.
_FEW_MARKERS = 4

# In place of a marker's style: a row of strokes, and a marker that is clipped or dashed.
_STROKES, _ALONE = -1, -2


class _Ink:
    def __init__(self, plot: Plot, axes: Any, renderer: Any, box: Bbox) -> None:
        self.plot, self.renderer, self.box, self.figure = plot, renderer, box, axes.figure
        self.point = renderer.points_to_pixels(1.0)
        left, bottom = math.floor(box.x0), math.floor(box.y0)
        self.window = (left, bottom, math.ceil(box.x1) - left, math.ceil(box.y1) - bottom)
        self.order = Order(plot, axes, self.window, self.point)
        self.is_raster = hasattr(renderer, "buffer_rgba")
        self.pens = list(plot.pens)
        self.dots = PathCollection(
            [], offsets=[(0, 0)], offset_transform=_AS_IT_IS, transform=_AS_IT_IS
        )
        self.dots.set_figure(self.figure)

    @contextmanager
    def context(self, renderer: Any, clip: Path | None = None) -> Iterator[Any]:
        context = renderer.new_gc()
        context.set_clip_rectangle(self.box)
        context.set_clip_path(None if clip is None else TransformedPath(clip, _AS_IT_IS))
        context.set_snap(False)
        yield context
        context.restore()

    def image(self) -> None:
        left, bottom, *size = self.window
        pixels = self.order.image(
            *(round(side * self.renderer.get_image_magnification()) for side in size)
        )
        with self.context(self.renderer) as context:
            self.renderer.draw_image(context, left, bottom, pixels[::-1])

    def fill(
        self,
        renderer: Any,
        marks: Marks,
        rows: NDArray[Any],
        opacity: float = 1,
        clip: Path | None = None,
    ) -> None:
        """With a clip, they are stroked too, as an underlay."""
        with self.context(renderer, clip) as context:
            context.set_linewidth(0 if clip is None else _SEAM / self.point)
            context.set_joinstyle("round")
            context.set_foreground((0, 0, 0, opacity), isRGBA=True)
            for _, rgb, _, first, count, _ in rows.tolist():
                color = ((rgb >> 16) / 255, (rgb >> 8 & 255) / 255, (rgb & 255) / 255, opacity)
                if clip is not None:
                    context.set_foreground(color, isRGBA=True)
                renderer.draw_path(context, marks.path(first, count), _AS_IT_IS, color)

    def layer(self, fills: Marks, underlay: Marks, opacity: float, panes: int) -> None:
        def chosen(marks: Marks, kind: int) -> NDArray[Any]:
            rows = marks.rows
            own: NDArray[Any] = rows[
                (rows["kind"] == kind) & (rows["value"] == opacity) & (rows["panes"] == panes)
            ]
            return own

        rows, outlines = chosen(fills, FILL), chosen(fills, OUTLINE)
        if self.is_raster:
            with self.context(self.renderer) as context:
                self.renderer.draw_image(context, *fills.image(rows))
            return
        group = (
            nullcontext(self.renderer)
            if opacity == 1
            else translucent_group(self.renderer, opacity)
        )
        seam = 255 * opacity**2 / 4 * (1 - opacity) ** panes
        if len(outlines) == 0 or group is None or seam < _FAINT:
            self.fill(self.renderer, fills, rows, opacity)
            return
        outline = fills.path(int(outlines["first"][0]), int(outlines["count"].sum()))
        with group as renderer:
            self.fill(renderer, underlay, chosen(underlay, FILL), clip=outline)
            self.fill(renderer, fills, rows)

    def strokes(self, marks: Marks, rows: NDArray[Any]) -> None:
        with self.context(self.renderer) as context:
            context.set_snap(None)
            for _, number, _, first, count, start in rows.tolist():
                pen = self.pens[number]
                context.set_foreground(pen.color, isRGBA=True)
                context.set_linewidth(pen.width)
                context.set_capstyle("butt" if butts(pen) else pen.cap)
                context.set_joinstyle(pen.join)
                context.set_antialiased(pen.antialiased)
                period = sum(pen.dashes or ()) or 1
                context.set_dashes((pen.dash_offset + start / self.point) % period, pen.dashes)
                self.renderer.draw_path(context, marks.path(first, count), _AS_IT_IS)

    def marker(self, number: int, clip: Path | None) -> None:
        """As a collection of one would be drawn, but without the time to set that up."""
        own = self.order.markers
        shape, width = self.plot.shapes[own.shapes[number]], own.edge_widths[number]
        face, edge = own.face_colors[number].tolist(), own.edge_colors[number].tolist()
        size, (x, y, _) = math.sqrt(own.areas[number]) * self.point, self.order.centers[number]
        place = Affine2D(np.array([[size, 0, x], [0, size, y], [0, 0, 1]]))
        with self.context(self.renderer, clip) as context:
            context.set_snap(None)
            context.set_foreground(tuple(edge), isRGBA=True)
            context.set_linewidth(width if edge[3] else 0)
            context.set_joinstyle(shape.join)
            context.set_capstyle(shape.cap)
            context.set_dashes(*shape.dashes)
            self.renderer.draw_path(context, shape.path, place, tuple(face) if face[3] else None)

    def markers(self, chosen: NDArray[Any]) -> None:
        def fewest(rows: NDArray[Any]) -> NDArray[Any]:
            """matplotlib writes markers that are alike only once."""
            return rows[:1] if (rows == rows[0]).all() else rows

        dots, own = self.dots, self.order.markers
        shapes = [self.plot.shapes[number] for number in fewest(own.shapes[chosen])]
        dots.get_paths()[:] = [shape.path for shape in shapes]
        dots.set_offsets(self.order.centers[chosen, :2])
        dots.set_sizes(fewest(own.areas[chosen]))
        dots.set_facecolor(fewest(own.face_colors[chosen]))
        dots.set_edgecolor(fewest(own.edge_colors[chosen]))
        dots.set_linewidth(fewest(own.edge_widths[chosen]))
        dots.set_joinstyle(shapes[0].join)
        dots.set_capstyle(shapes[0].cap)
        dots.set_clip_box(self.box)
        dots.draw(self.renderer)

    def styles(self, rows: NDArray[Any]) -> NDArray[Any]:
        """Markers of one style can share a collection."""
        is_dot, styles = rows["kind"] == DOT, np.full(len(rows), _STROKES)
        if is_dot.any():
            ends = [(shape.cap, shape.join) for shape in self.plot.shapes]
            of_shapes = np.array(
                [_ALONE if own.dashes[1] else ends.index(own[1:3]) for own in self.plot.shapes]
            )
            styles[is_dot] = of_shapes[self.order.markers.shapes[rows["number"][is_dot]]]
        return np.where(is_dot & (rows["count"] > 0), _ALONE, styles)

    def strokes_and_dots(self, marks: Marks, panes: int) -> None:
        rows = marks.rows[marks.rows["panes"] == panes]
        styles = self.styles(rows)
        for first, end in pairwise([*np.flatnonzero(np.diff(styles, prepend=np.inf)), len(rows)]):
            run = rows[first:end]
            if styles[first] == _STROKES:
                self.strokes(marks, run)
            elif styles[first] != _ALONE and len(run) > _FEW_MARKERS:
                self.markers(run["number"])
            else:
                for _, number, _, start, count, _ in run.tolist():
                    self.marker(number, marks.path(start, count) if count else None)

    def all(self) -> None:
        has_faces = self.plot.face_alphas.any()
        marks = self.order.strokes_and_dots()
        deepest = int(marks.rows["panes"].max(initial=0))
        if deepest == 0 and (self.is_raster or self.plot.faces_in_pixels or not has_faces):
            if has_faces:
                self.image()
            self.strokes_and_dots(marks, 0)
            return
        fills = self.order.fills(coarse=False)
        underlay = (
            self.order.fills(coarse=True)
            if len(fills.rows) > _MANY_FILLS and not self.is_raster
            else fills
        )
        # They are in the order of painting: what is opaque, and then glass from the back.
        for opacity, panes in dict.fromkeys(
            fills.rows[fills.rows["kind"] == FILL][["value", "panes"]].tolist()
        ):
            while opacity < 1 and deepest > panes:
                self.strokes_and_dots(marks, deepest)
                deepest -= 1
            self.layer(fills, underlay, opacity, panes)
        for panes in range(deepest, -1, -1):
            self.strokes_and_dots(marks, panes)


def _paint_in_box(plot: Plot, axes: Any, renderer: Any) -> None:
    page = Bbox.from_bounds(0, 0, *axes.figure.figure.bbox.size)
    box = Bbox.intersection(axes.bbox if plot.clipped else page, page)
    # matplotlib puts blanks in place of a renderer's methods while it only lays the figure out.
    if box is not None and box.width * box.height > 0 and inspect.ismethod(renderer.draw_path):
        renderer.open_group("painter")
        _Ink(plot, axes, renderer, box).all()
        renderer.close_group("painter")


def paint(plot: Plot, artists: list[Any], renderer: Any) -> bool:
    """False means that there is nothing to put in order."""
    inks = len(plot.pens) + (len(plot.markers) if len(artists) > 1 else 0)
    if not plot.face_alphas.any() and inks <= 1:
        return False
    asking = [artist for artist in artists if artist.get_rasterized()]
    # Opaque faces can be one image under lines that stay sharp. Otherwise all becomes pixels.
    faces_alone = plot.faces_in_pixels and all(isinstance(own, PolyCollection) for own in asking)
    if asking and not (faces_alone and np.isin(plot.face_alphas, (0, 1)).all()):
        allow_rasterization(lambda _, own: _paint_in_box(plot, asking[0].axes, own))(
            asking[0], renderer
        )
    else:
        _paint_in_box(plot, artists[0].axes, renderer)
    return True
