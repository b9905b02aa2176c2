"""Pixels of 3D axes whose right colors follow from the geometry."""

from __future__ import annotations

import io
import subprocess
from collections.abc import Callable
from typing import Any

import matplotlib
import numpy as np
import pytest
from matplotlib.backend_bases import MouseEvent
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from mpl_toolkits.mplot3d import art3d, proj3d
from PIL import Image

import painter
import painter.mplot3d

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
X, Y = np.meshgrid(*[np.linspace(-1, 1, 31)] * 2)
VIEWERS = {"pdf": "pdftoppm -r 100 -png -", "svg": "rsvg-convert -w 600 -h 600", "png": "cat"}
every_format = pytest.mark.parametrize("format", VIEWERS)


def new_axes(elevation: float = 90, azimuth: float = -90) -> Any:
    figure = Figure(figsize=(6, 6), dpi=100)
    FigureCanvasAgg(figure)
    axes = figure.add_subplot(projection="3d", proj_type="ortho")
    axes.set(xlim=(-1, 1), ylim=(-1, 1), zlim=(-1, 1))
    axes.view_init(elevation, azimuth)
    axes.set_axis_off()
    return axes


def picture(axes: Any, format: str = "png") -> np.ndarray:
    file = io.BytesIO()
    axes.figure.savefig(file, format=format)
    shown = subprocess.run(
        VIEWERS[format].split(), input=file.getvalue(), capture_output=True, check=True
    )
    assert not shown.stderr
    return np.asarray(Image.open(io.BytesIO(shown.stdout)).convert("RGB")).astype(int)


def place(axes: Any, x: float, y: float, z: float = 0) -> tuple[int, int]:
    across, up = axes.transData.transform(proj3d.proj_transform(x, y, z, axes.get_proj())[:2])
    return int(600 - up), int(across)


def near(color: Any) -> Any:
    return pytest.approx(np.array(color), abs=4)


def plane(axes: Any, z: np.ndarray, **style: Any) -> Any:
    return axes.plot_surface(X, Y, z, shade=False, **{"color": "blue", **style})


def patch(axes: Any) -> None:
    art3d.pathpatch_2d_to_3d(axes.add_patch(Circle((0, 0), 0.9, color="red")), 0)


# Each is red, about z = 0, and covers x = -0.5 and x = 0.5 at y = 0.
KINDS: dict[str, Callable[[Any], object]] = {
    "surface": lambda a: plane(a, 0 * X, color="red"),
    "trisurf": lambda a: a.plot_trisurf(
        [-1, 1, 0], [-0.5, -0.5, 1], [0, 0, 0], color="red", shade=False
    ),
    "bars": lambda a: a.bar3d(-0.9, -0.5, -0.1, 1.8, 1, 0.1, color="red", shade=False),
    "voxels": lambda a: a.voxels(
        *(np.indices((2, 2, 2)).T * (1.8, 1, 0.1) - (0.9, 0.5, 0.1)).T,
        np.ones((1, 1, 1), bool),
        facecolors="red",
        shade=False,
    ),
    "contourf": lambda a: a.contourf(X, Y, np.hypot(X, Y), [0.2, 0.8], colors="red", offset=0),
    "plot": lambda a: a.plot([-1, 1], [0, 0], [0, 0], "r", lw=4),
    "wireframe": lambda a: a.plot_wireframe(X, Y, 0 * X, rstride=15, cstride=15, color="red", lw=4),
    "contour": lambda a: a.contour(X, Y, np.hypot(X, Y) - 0.5, [0], colors="red", linewidths=4),
    "quiver": lambda a: a.quiver(-1, 0, 0, 2, 0, 0, color="red", lw=4, arrow_length_ratio=0.05),
    "scatter": lambda a: a.scatter([-0.5, 0.5], 0, 0, color="red", s=80, depthshade=False),
    "markers": lambda a: a.plot([-0.5, 0.5], [0, 0], [0, 0], "rs", ms=9),
    "patch": patch,
}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("format", "elevation"), [("png", 90), ("pdf", -90)])
@pytest.mark.parametrize("opacity", [1, 0.6])
def test_each_kind_passes_through_a_slope(
    kind: str, format: str, elevation: int, opacity: float
) -> None:
    axes = new_axes(elevation)
    KINDS[kind](axes)
    plane(axes, X, alpha=opacity)
    axes.set(xlim=(-1, 1), ylim=(-1, 1), zlim=(-1, 1))
    image, side = picture(axes, format), 0.5 * np.sign(elevation)
    assert image[place(axes, -side, 0)] == near(RED)
    assert image[place(axes, side, 0)] == near(
        np.multiply(BLUE, opacity) + np.multiply(RED, 1 - opacity)
    )


@every_format
@pytest.mark.parametrize("opacity", [1, 0.5])
def test_a_surface_has_no_seams(format: str, opacity: float) -> None:
    axes = new_axes(50, -60)
    grays = np.random.default_rng(1).integers(0, 3, X.shape) / 255
    axes.plot_surface(
        X, Y, 0 * X, shade=False, facecolors=np.dstack([grays] * 3 + [opacity + 0 * X]), linewidth=0
    )
    axes.plot([-1, -1], [-1, -0.9], [-0.5, -0.1])
    row, column = place(axes, 0, 0)
    inside = picture(axes, format)[row - 50 : row + 50, column - 50 : column + 50]
    assert np.abs(inside - 255 * (1 - opacity)).max() <= 8


@every_format
def test_dashes_keep_their_rhythm_behind_an_obstacle(format: str) -> None:
    axes = new_axes()
    axes.plot(np.linspace(-1, 1, 70), np.zeros(70), 0, color="red", lw=3, dashes=(3, 2))
    row, start = place(axes, 0.1, 0)
    alone = picture(axes, format)[row, start:]
    axes.bar3d(-0.63, -0.2, 0.2, 0.55, 0.4, 0.2, color="blue", shade=False)
    image = picture(axes, format)
    assert image[place(axes, -0.3, 0)] == near(BLUE)
    assert np.abs(image[row, start:] - alone).mean() < 3 < np.abs(alone - WHITE).mean()


@every_format
def test_rings_are_linked(format: str) -> None:
    axes, turn = new_axes(), np.linspace(0, 2 * np.pi, 900)
    axes.plot(np.cos(turn) / 2 - 0.3, np.sin(turn) / 2, 0, "r", lw=8)
    axes.plot(np.cos(turn) / 2 + 0.3, np.sin(turn) / 2, np.sin(turn) / 2, "b", lw=8)
    image = picture(axes, format)
    for y, color in (0.4, BLUE), (-0.4, RED):
        row, column = place(axes, 0, y)
        assert np.abs(image[row - 3 : row + 4, column - 3 : column + 4] - color).max() <= 4


def test_a_curve_on_a_surface_is_unbroken() -> None:
    axes, turn = new_axes(60, -60), np.linspace(0, 2 * np.pi, 300)
    plane(axes, (X**2 + Y**2) / 3)
    axes.plot(0.6 * np.cos(turn), 0.6 * np.sin(turn), 0.12, "r", lw=3)
    image = picture(axes)
    assert min(image[place(axes, 0.6 * np.cos(t), 0.6 * np.sin(t), 0.12)][0] for t in turn) > 240


def test_a_marker_does_not_ink_a_face_in_front() -> None:
    axes = new_axes()
    axes.scatter(0.03, 0, -0.9, s=900, color="red", depthshade=False)
    axes.bar3d(-0.5, -0.5, 0.5, 0.5, 1, 0.2, color="blue", shade=False)
    image = picture(axes)
    assert image[place(axes, -0.03, 0)] == near(BLUE)
    assert image[place(axes, 0.08, 0)] == near(RED)


def test_markers_of_two_kinds_keep_their_own_edges() -> None:
    axes, x = new_axes(), np.linspace(-0.9, 0.9, 6)
    style = {"marker": "s", "s": 900, "c": "none", "edgecolor": "red", "depthshade": False}
    axes.scatter(x, -0.5, 0.5 * x, ls=":", lw=3, **style)
    axes.scatter(x, 0.5, 0.5 * x + 0.05, lw=3, **style)
    with painter.mplot3d.disabled():
        stock = picture(axes)
    assert (np.abs(picture(axes) - stock).max(axis=-1) > 100).sum() < 50


def test_an_outline_with_a_hole_that_crosses_itself() -> None:
    axes = new_axes()
    axes.add_collection3d(
        art3d.Poly3DCollection([[(-1, -1, 0), (1, 1, 0), (1, -1, 0), (-1, 1, 0)]], facecolor="red")
    )
    axes.contourf(X, Y, np.hypot(X, Y), [0.6, 0.9], colors="blue", offset=0.5)
    image = picture(axes)
    for x, y, color in (0.4, 0, RED), (-0.4, 0, RED), (0, 0.4, WHITE), (0, 0.75, BLUE):
        assert image[place(axes, x, y)] == near(color)


@pytest.mark.parametrize("azimuth", [-90, 0])
def test_the_area_under_a_noisy_curve_is_as_matplotlib_fills_it(azimuth: float) -> None:
    axes, x = new_axes(90, azimuth), np.linspace(-1, 1, 150)
    outline = np.c_[np.r_[x, 1, -1], np.r_[np.random.default_rng(1).random(150), -1, -1]]
    axes.add_collection3d(art3d.Poly3DCollection([np.insert(outline, 2, 0, 1)], facecolor="red"))
    with painter.mplot3d.disabled():
        stock = picture(axes)
    assert np.abs(picture(axes) - stock).max() < 100


def test_what_needs_no_order_looks_as_it_did() -> None:
    axes = new_axes(30, -60)
    axes.set_axis_on()
    axes.bar3d(-1, -1, -1, 0.4, 0.4, 0.6, edgecolor="black")
    axes.plot(
        [0, 0.5, 1], [-1, -1, -1], [-1, -0.5, -1], "o--", mfc="white", markevery=2, label="line"
    )
    axes.scatter([-1, -0.5, 0], 1, [0.9, 0.7, 0.5], c=[1, 2, 3], s=[20, 60, 120], marker="^")
    axes.text(1, 1, 1, "text")
    axes.legend()
    with painter.mplot3d.disabled():
        stock = picture(axes)
    assert (np.abs(picture(axes) - stock).max(axis=-1) > 100).sum() < 150


def test_the_ways_to_leave_it_to_matplotlib() -> None:
    axes = new_axes()
    plane(axes, 0 * X, color="red")
    slope = plane(axes, X)
    ordered = picture(axes)
    with painter.mplot3d.disabled():
        stock = picture(axes)
    assert np.array_equal(picture(axes), ordered)
    assert np.abs(ordered - stock).max() > 200
    axes.computed_zorder = False
    assert np.array_equal(picture(axes), stock)
    axes.computed_zorder = True
    slope.set_visible(False)
    assert picture(axes)[place(axes, 0.5, 0)] == near(RED)


def test_a_stranger_draws_itself() -> None:
    class Counting(art3d.Line3D):
        draws = 0

        def draw(self, renderer: Any) -> None:
            self.draws += 1
            super().draw(renderer)

    axes = new_axes()
    plane(axes, X)
    line = axes.add_line(Counting([0, 1], [0, 1], [0, 1]))
    picture(axes)
    assert line.draws == 1


def test_picking() -> None:
    axes = new_axes()
    surface = plane(axes, X)
    (line,) = axes.plot([-0.5, 0.5], [0.5, 0.5], [1, 1])
    picture(axes)
    for artist, x, y, hit in (
        (surface, 0.1, 0.1, True),
        (surface, 1.2, 0, False),
        (line, 0, 0.5, True),
    ):
        row, column = place(axes, x, y)
        assert (
            artist.contains(
                MouseEvent("button_press_event", axes.figure.canvas, column, 600 - row)
            )[0]
            == hit
        )


def test_strange_internals_warn_once(monkeypatch: pytest.MonkeyPatch) -> None:
    axes = new_axes()
    plane(axes, X)
    with painter.mplot3d.disabled():
        stock = picture(axes)
    monkeypatch.setattr(painter.mplot3d._artists, "_plain", lambda own: own.gone)
    with pytest.warns(painter.PainterWarning, match=matplotlib.__version__) as caught:
        pictures = [picture(axes), picture(axes)]
    painter.mplot3d.enable()
    assert len(caught) == 1
    assert np.array_equal(pictures, [stock, stock])


def test_a_stranger_keeps_its_turn() -> None:
    axes = new_axes()
    plane(axes, 0 * X - 0.5)
    plane(axes, 0 * X, hatch="/")
    plane(axes, 0 * X + 0.5, color="red")
    assert picture(axes)[place(axes, 0.1, 0.2)] == near(RED)


def test_bent_polygons_cover_what_matplotlib_fills() -> None:
    axes = new_axes(30, -60)
    plane(axes, np.sin(4 * X) * np.cos(3 * Y) / 2, rstride=10, cstride=10)
    with painter.mplot3d.disabled():
        stock = picture(axes)
    assert np.abs(picture(axes) - stock).max() < 150


def test_a_thin_edge_between_two_faces_is_inked_once() -> None:
    axes = new_axes(90, -80)
    plane(axes, 0 * X, color="white", edgecolor="black", lw=0.36, rstride=15, cstride=15)
    row, column = place(axes, 0, 0.5)
    ink = (255 - picture(axes)[row, column - 5 : column + 5, 0]).sum() / 255
    assert ink == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize("opacity", [1, 0.5])
def test_what_asks_to_be_rasterized_is(opacity: float) -> None:
    axes, file = new_axes(), io.StringIO()
    plane(axes, X, alpha=opacity, rasterized=True)
    axes.plot([-1, 1], [0, 0], [0, 0], "r", lw=4)
    axes.figure.savefig(file, format="svg")
    assert file.getvalue().count("<image") == 1
    assert picture(axes, "pdf")[place(axes, -0.5, 0)] == near(RED)
