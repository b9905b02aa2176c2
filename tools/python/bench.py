"""Times painter.mplot3d beside stock matplotlib, scene.render() beside C, and growth."""

from __future__ import annotations

import ctypes
import io
import math
import statistics
import time
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import Any

import matplotlib
import numpy as np
from matplotlib.figure import Figure
from mpl_toolkits.mplot3d.art3d import Poly3DCollection

import painter
import painter.mplot3d
from painter import _library, _options


class Image(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_int) for name in ("width", "height", "channels")),
        ("pixels", ctypes.c_void_p),
    )


def surfaces(axes: Any, side: int, **style: Any) -> None:
    """Two that cross, of side x side faces each."""
    x, y = np.meshgrid(*[np.linspace(-3, 3, side + 1)] * 2)
    for z, color in (np.sin(x) * np.cos(y), "C0"), (0.5 * np.cos(x + y), "C1"):
        axes.plot_surface(x, y, z, rstride=1, cstride=1, **{"color": color, **style})


def bars(axes: Any, side: int) -> None:
    x, y = np.indices((side, side)).reshape(2, -1)
    axes.bar3d(x, y, 0, 0.7, 0.7, 1.5 + np.sin(x + 2 * y), edgecolor="black")


def curve_and_points(axes: Any, count: int, **style: Any) -> None:
    turn = np.linspace(0, 12, 200)
    surfaces(axes, 15, **style)
    axes.plot(2 * np.cos(turn), 2 * np.sin(turn), turn / 6 - 1, "--")
    axes.scatter(*np.random.default_rng(1).uniform(-1, 1, (3, count)) * [[3], [3], [1]])


PLOTS: dict[str, Callable[[Any], None]] = {
    "two surfaces, 100,352 faces": lambda axes: surfaces(axes, 224),
    "the same, in viridis": lambda axes: surfaces(axes, 224, color=None, cmap="viridis"),
    "two surfaces, 800 faces": lambda axes: surfaces(axes, 20),
    "25 bars with edges": lambda axes: bars(axes, 5),
    "surfaces, a curve and 50 points": lambda axes: curve_and_points(axes, 50),
    "the same, translucent": lambda axes: curve_and_points(axes, 50, alpha=0.5),
}


def scattered(count: int) -> Any:
    """Small triangles, as dense for any count."""
    random = np.random.default_rng(1)
    return random.random((count, 1, 3)) * count ** (1 / 3) + random.random((count, 3, 3))


def draw_parts(count: int) -> None:
    scene = painter.Scene()
    for i, corners in enumerate(scattered(count)):
        scene.add_mesh(corners, [[0, 1, 2]], color=i / count, name=f"part{i}")
    scene.encode("svg")


def draw_values(count: int) -> None:
    corners = scattered(count).reshape(-1, 3)
    faces = np.arange(len(corners)).reshape(-1, 3)
    painter.Scene().add_mesh(corners, faces, values=corners[:, 1]).render()


def draw_lines_and_points(count: int) -> None:
    corners = scattered(count)
    painter.Scene().add_lines(corners).add_points(corners[:, 0]).encode("pdf")


def saving(plot: Callable[[Any, int], object], format: str) -> Callable[[int], None]:
    def save(count: int) -> None:
        figure = Figure()
        plot(figure.add_subplot(projection="3d"), count)
        figure.savefig(io.BytesIO(), format=format)

    return save


def glass(axes: Any, count: int) -> None:
    surfaces(axes, math.isqrt(count // 2), alpha=0.5)


def voxels(axes: Any, count: int) -> None:
    cells = np.random.default_rng(1).random([round(count ** (1 / 3))] * 3)
    axes.voxels(cells < 0.5, edgecolor="black")


def contours(axes: Any, count: int) -> None:
    x, y = np.meshgrid(*[np.linspace(-9, 9, math.isqrt(count))] * 2)
    axes.contourf(x, y, np.sin(x) * np.cos(y) + np.random.default_rng(1).random(x.shape) / 3)


def areas(axes: Any, count: int) -> None:
    x = np.r_[np.linspace(0, 1, count), 1, 0]
    for y, z in enumerate(np.random.default_rng(1).uniform(0.3, 0.8, (4, count))):
        outline = np.c_[x, np.full_like(x, y / 3), np.r_[z, 0, 0]]
        axes.add_collection3d(Poly3DCollection([outline], alpha=0.6, facecolor=f"C{y}"))


# The work, and the smaller count. Plots are timed with their making.
GROWTH: dict[str, tuple[Callable[[int], None], int]] = {
    "Scene: a mesh and a material a part, SVG": (draw_parts, 1000),
    "Scene: faces with values, an array": (draw_values, 30000),
    "Scene: lines and points, PDF": (draw_lines_and_points, 3000),
    "mplot3d: glass surfaces, PNG": (saving(glass, "png"), 3000),
    "mplot3d: glass surfaces, PDF": (saving(glass, "pdf"), 3000),
    "mplot3d: bars with edges, SVG": (saving(lambda a, n: bars(a, math.isqrt(n)), "svg"), 400),
    "mplot3d: voxels, PDF": (saving(voxels, "pdf"), 125),
    "mplot3d: filled contours, PDF": (saving(contours, "pdf"), 3000),
    "mplot3d: glass under four noisy curves, PNG": (saving(areas, "png"), 1000),
    "mplot3d: glass under four noisy curves, PDF": (saving(areas, "pdf"), 300),
    "mplot3d: points among surfaces, PNG": (saving(curve_and_points, "png"), 1000),
}


def side_by_side(*jobs: Callable[[], object]) -> list[float]:
    """The median milliseconds of each, taken in turns for at least three rounds and two seconds."""
    times: list[list[float]] = [[] for _ in jobs]
    while len(times[0]) < 3 or sum(map(sum, times)) < 2:
        for job, own in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            own.append(time.perf_counter() - start)
    return [1000 * statistics.median(own) for own in times]


def compare_saving(name: str, format: str) -> None:
    figure, sizes = Figure(), {}
    PLOTS[name](figure.add_subplot(projection="3d"))

    def save(ordered: bool) -> None:
        with nullcontext() if ordered else painter.mplot3d.disabled(), io.BytesIO() as file:
            figure.savefig(file, format=format)
            sizes[ordered] = file.tell() / 1000

    ours, stock = side_by_side(lambda: save(True), lambda: save(False))
    print(
        f"| {name} | {format.upper()} | {ours:.0f} | {stock:.0f} | {stock / ours:.2f} "
        f"| {sizes[True]:.0f} | {sizes[False]:.0f} |"
    )


def compare_rendering() -> None:
    scene = painter.load("models/beach.scene")
    image = scene.render()
    options = _options.options_for(scene._handle, {})
    target = Image(*image.shape[1::-1], image.shape[2], image.ctypes.data)
    with _library.renderer() as lent:
        ours, bare = side_by_side(
            lambda: scene.render(azimuth=None),
            lambda: _library.lib.painter_render_into(
                lent, scene._handle, options, target, None, None
            ),
        )
    print(f"\nThe beach: scene.render() {ours:.2f} ms, painter_render_into() {bare:.2f} ms.")


def print_growth() -> None:
    print("\n| Work | Count | ms | With ten times, ms | Growth |\n|---|--:|--:|--:|--:|")
    for name, (work, count) in GROWTH.items():
        few, many = side_by_side(partial(work, count), partial(work, 10 * count))
        print(f"| {name} | {count} | {few:.0f} | {many:.0f} | {many / few:.1f} |")


if __name__ == "__main__":
    print(
        f"| matplotlib {matplotlib.__version__} | Format | Ordered ms | Stock ms | Ratio "
        "| Ordered kB | Stock kB |"
    )
    print("|---|---|--:|--:|--:|--:|--:|")
    for plot in PLOTS:
        for extension in "png", "pdf", "svg":
            compare_saving(plot, extension)
    compare_rendering()
    print_growth()
