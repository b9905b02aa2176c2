"""From any usual array to the plain ones that C reads. Every length is checked here."""

from __future__ import annotations

import ctypes as c
import itertools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._library import InputError

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]


class Mesh(c.Structure):
    """The twin of mesh_arrays, in arrays.c."""

    _POINTERS = "positions corners sizes color face_colors vertex_colors shares normals color_map"
    _fields_ = (
        ("name", c.c_char_p),
        *((name, c.c_void_p) for name in _POINTERS.split()),
        *((name, c.c_size_t) for name in ("vertex_count", "face_count", "color_map_steps")),
        ("opacity", c.c_double),
    )


def floats(given: Any, name: str) -> Floats:
    """What is masked becomes NaN."""
    try:
        if np.iscomplexobj(given):
            raise TypeError("they are complex")
        return np.ascontiguousarray(np.ma.filled(np.ma.asarray(given, float), np.nan))
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} is not an array of real numbers: {error}") from None


def number(given: Any, name: str) -> float:
    try:
        return float(given)
    except (TypeError, ValueError):
        raise InputError(f"{name} is one number, not {given!r}") from None


def polylines(given: Any) -> Floats:
    """Lines of different lengths become one, with gaps."""
    if isinstance(given, (list, tuple)) and given and np.ndim(given[0]) == 2:
        gap = np.full((1, 3), np.nan)
        return np.concatenate([rows for line in given for rows in (positions(line, "points"), gap)])
    return positions(given, "points", (2, 3))


def positions(given: Any, name: str, dimensions: tuple[int, ...] = (2,)) -> Floats:
    """Rows of x, y and z. Rows of x and y lie at z = 0."""
    rows = floats(given, name)
    if rows.size == 0:
        return np.empty((0, 3))
    if rows.ndim not in dimensions or rows.shape[-1] not in (2, 3):
        raise InputError(f"{name} has shape {rows.shape}, and needs (n, 3)")
    return rows if rows.shape[-1] == 3 else np.insert(rows, 2, 0.0, axis=-1)


def polygons(given: Any) -> tuple[Integers, Integers]:
    """The corners of all the faces in turn, and how many each has."""
    try:
        if isinstance(given, (list, tuple)) or getattr(given, "dtype", None) == np.dtype(object):
            sizes = np.fromiter(map(len, given), np.int64)
            corners = np.array(list(itertools.chain.from_iterable(given)))
        elif np.ma.is_masked(given):  # As where a table of mixed faces is padded.
            rows = given[given.count(axis=1) >= 3]
            corners, sizes = rows.compressed(), rows.count(axis=1).astype(np.int64)
        else:
            corners = np.asarray(given)
            count, size = corners.shape if corners.size else (0, 3)
            corners, sizes = corners.ravel(), np.full(count, size, np.int64)
    except (TypeError, ValueError):
        raise InputError("faces needs a row of vertex numbers for each face") from None
    whole = corners.dtype.kind in "iu" or (
        corners.dtype.kind == "f"
        and bool((np.abs(corners) < 2**53).all() and not (corners % 1).any())
    )
    if not whole or corners.shape != (sizes.sum(),):
        raise InputError("faces needs whole numbers, which count the vertices from 0")
    return np.ascontiguousarray(corners, np.int64), sizes


def shares(
    given: Any, counts: tuple[int, ...], low: float | None, high: float | None
) -> tuple[Floats, float, float]:
    """How far each value is from `low` to `high`, and those two: by default the least and most."""
    values = floats(given, "values").ravel()
    if len(values) not in counts:
        wanted = " or ".join(map(str, counts))
        raise InputError(f"there are {len(values)} values, where {wanted} are needed")
    finite = values[np.isfinite(values)] if np.isfinite(values).any() else np.zeros(1)
    least = finite.min() if low is None else number(low, "vmin")
    most = finite.max() if high is None else number(high, "vmax")
    if least > most and (low is None or high is None):
        least = most = most if low is None else least
    rise = values - least
    spread = rise / (most - least) if most != least else 0.5 + np.sign(rise)
    # Far beyond the map, but not cut to it: that would bend what is interpolated.
    return np.asarray(np.clip(spread, -1e3, 1e3)), float(least), float(most)


def steps_at(steps: NDArray[np.uint8], along: Floats) -> Floats:
    index = np.clip(np.nan_to_num(along) * len(steps), 0, len(steps) - 1).astype(int)
    return np.where(np.isnan(along)[:, None], np.nan, steps[index] / 255)
