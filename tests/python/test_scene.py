"""The module's scenes, against worked values and the command."""

from __future__ import annotations

import io
import multiprocessing
import os
import pickle
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import matplotlib
import numpy as np
import pytest
from PIL import Image

import painter

SQUARE = np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]])
# The square then fills the middle half of the picture: 50 pixels of 100.
FRONT = {
    "size": (100, 100),
    "eye": (0, 0, 2),
    "target": (0, 0, 0),
    "fov": 90,
    "projection": "orthographic",
    "lighting": "none",
}
RED, WHITE = [255, 0, 0], [255, 255, 255]


def count(image: np.ndarray, color: list[int]) -> int:
    return int((image == color).all(axis=-1).sum())


def test_a_picture_is_the_commands(tmp_path: Path) -> None:
    options = ["--size", "200x150", "--azimuth", "30", "--shading", "smooth", "--cull"]
    model = "models/deck-chair.obj"
    subprocess.run([os.environ["PAINTER"], model, *options, "-o", tmp_path / "a.png"], check=True)
    image = painter.load(Path(model)).render(
        size=(200, 150), azimuth=30, shading="smooth", cull=True
    )
    assert np.array_equal(image, np.asarray(Image.open(tmp_path / "a.png").convert("RGB")))


@pytest.mark.parametrize(
    ("vertices", "faces"),
    [
        (SQUARE.tolist(), [[0, 1, 2], [0, 2, 3]]),
        (SQUARE.astype(">f4"), np.array([[0, 1, 2, 3]], np.uint8)),
        (np.asfortranarray(SQUARE), np.array([[0, 0], [1, 2], [2, 3]]).T),
        (SQUARE[::-1, :2].astype(np.float16), np.array([[0.0, 1, 2, 3]])),
        ([*SQUARE, (0, 1, 0)], [(0, 1, 2, 4), np.array([0, 4, 3])]),
        (SimpleNamespace(vertices=SQUARE, faces=[[0, 1, 2, 3]]), None),
    ],
)
def test_arrays_of_any_type_and_layout(vertices: Any, faces: Any) -> None:
    image = painter.Scene().add_mesh(vertices, faces, color="red").render(**FRONT)
    assert (count(image, RED), count(image, WHITE)) == (2500, 7500)


def test_nan_leaves_a_hole() -> None:
    halves, masked = [[0, 1, 2], [0, 2, 3]], np.ma.array(SQUARE, mask=np.arange(12) == 9)
    for arrays in (
        {"vertices": masked, "color": "red"},
        {"vertices": SQUARE, "values": [0, 0, 0, np.nan], "cmap": [[1, 0, 0]]},
        {"vertices": SQUARE, "face_colors": [[1, 0, 0], [0, np.nan, 0]]},
    ):
        image = painter.Scene().add_mesh(faces=halves, **arrays).render(**FRONT)
        assert (image[65, 65].tolist(), image[35, 35].tolist()) == (RED, WHITE)


def test_values_are_interpolated_and_not_colors() -> None:
    scene = painter.Scene().add_mesh(SQUARE, [[0, 1, 2, 3]], values=[10, 20, 20, 10])
    expected = matplotlib.colormaps["viridis"]((np.arange(50) + 0.5) / 50)[:, :3] * 255
    assert np.abs(scene.render(**FRONT)[40, 25:75] - expected).max() <= 3


@pytest.mark.parametrize("limits", [{}, {"vmin": 0, "vmax": 40}, {"vmin": 20, "vmax": 10}])
def test_a_color_bar_agrees_with_the_picture(limits: dict[str, Any]) -> None:
    scene = painter.Scene()
    with pytest.raises(painter.InputError, match="values"):
        scene.mappable()
    scene.add_mesh(SQUARE, [[0, 1, 2, 3]], values=[10, 20, 20, 10], cmap="coolwarm", **limits)
    bar = pickle.loads(pickle.dumps(scene.add_points([[9, 9, 0]]))).mappable()
    expected = bar.to_rgba(10 + (np.arange(50) + 0.5) / 5)[:, :3] * 255
    assert np.abs(scene.render(**FRONT)[40, 25:75] - expected).max() <= 3


def test_opacity_lines_and_points() -> None:
    scene = painter.Scene().add_mesh(SQUARE, [[0, 1, 2, 3]], color="#0000ff", opacity=0.5)
    scene.add_lines(
        [[-2, 0, 1], [-1, 0, 1], [np.nan] * 3, [1, 0, 1], [2, 0, 1]], color="red", width=4
    )
    scene.add_points([[0, 1.6, 0], [0, -1.6, 0]], colors=np.uint8([[0, 255, 0], [0, 0, 0]]), size=6)
    image = scene.render(**FRONT)
    assert np.abs(image[50, 50] - np.array([127.5, 127.5, 255])).max() <= 1
    assert [count(image[:, 10], RED), count(image[:, 90], RED)] == [4, 4]
    assert [image[10, 50].tolist(), image[90, 50].tolist()] == [[0, 255, 0], [0, 0, 0]]
    assert scene.render(**FRONT, background=None)[0, 0, 3] == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"faces": [[0, 1, 4]]}, "face 0 has vertex 4, but there are 4"),
        ({"faces": [[0, 1, -1]]}, "vertex -1"),
        ({"faces": [[0, 1]]}, "has 2 corners"),
        ({"faces": [[0, 1, 2.5]]}, "whole numbers"),
        ({"faces": [0, 1, 2]}, "a row of vertex numbers"),
        ({"faces": [[[0, 1]] * 3]}, "whole numbers"),
        ({"vertices": np.zeros((4, 5))}, r"shape \(4, 5\)"),
        ({"vertices": "square"}, "real numbers"),
        ({"face_colors": np.zeros((2, 3))}, r"needs \(1, 3\)"),
        ({"values": [1, 2]}, "2 values"),
        ({"opacity": 2}, "opacity is 2"),
        ({"color": "#ff000040"}, "translucent"),
        ({"opacity": [1, 1]}, "one number"),
        ({"color": "reddish"}, "not a color"),
    ],
)
def test_bad_arrays_are_refused_and_change_nothing(arguments: dict[str, Any], message: str) -> None:
    scene = painter.Scene()
    with pytest.raises(painter.InputError, match=message):
        scene.add_mesh(**{"vertices": SQUARE, "faces": [[0, 1, 2]], **arguments})
    assert "0 triangles" in repr(scene)


def test_errors_and_warnings_are_the_librarys(tmp_path: Path) -> None:
    model = tmp_path / "a.obj"
    model.write_text("v 0 0 0\nf 1 2 3\n")
    with pytest.raises(painter.InputError, match=r"a\.obj:2"):
        painter.load(model)
    model.write_text("mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n")
    with pytest.warns(painter.PainterWarning, match=r"gone\.mtl"):
        scene = painter.load(model)
    with pytest.raises(painter.OptionError, match="azimuth"):
        scene.render(azimut=3)
    with pytest.raises(OSError, match="nowhere"):
        scene.save(tmp_path / "nowhere" / "a.png")
    with pytest.warns(painter.PainterWarning, match="blank"):
        scene.render(eye=(0, 0, 1), target=(0, 0, 2))


def test_files_and_notebooks(tmp_path: Path) -> None:
    scene = painter.load("models/lessons/cube.scene")
    for name, start in ("a.pdf", b"%PDF"), ("a.png", b"\x89PNG"):
        scene.save(tmp_path / name, edges="feature")
        assert (tmp_path / name).read_bytes().startswith(start)
    scene.compare(tmp_path / "a.svg", {"line_color": ["red", (0, 0, 1)]}, edges="all")
    assert "line-color" in (tmp_path / "a.svg").read_text()
    scene.animate(tmp_path / "a.gif", frames=3, size=(60, 40))
    assert Image.open(tmp_path / "a.gif").n_frames == 3
    assert Image.open(io.BytesIO(scene._repr_png_())).size == (640, 480)


def test_explain_finds_the_faults() -> None:
    scene = painter.load("models/failures/cycle.scene")
    report = scene.explain(size=(200, 150))
    classic, exact = (
        scene.render(size=(200, 150), samples=1, order=o, palette="color", edges="none")
        for o in ("centroid", "exact")
    )
    assert np.array_equal(report.wrong, (classic != exact).any(axis=-1))
    assert sum(fault.pixels for fault in report.faults) == report.wrong_pixels > 0
    assert report.faults[0].kind == "cycle"
    assert report.wrong[report.faults[0].at[::-1]]


def small_picture(scene: painter.Scene) -> np.ndarray:
    return scene.render(size=(300, 200))


@pytest.mark.parametrize("method", ["fork", "forkserver"])
def test_other_processes_draw_the_same(method: str) -> None:
    scene = painter.load("models/beach.scene")
    expected = small_picture(scene)
    with multiprocessing.get_context(method).Pool(2) as pool:
        for image in pool.map_async(small_picture, [scene] * 2).get(60):
            assert np.array_equal(image, expected)


def test_threads_draw_a_scene_while_it_grows() -> None:
    scene = pickle.loads(
        pickle.dumps(painter.Scene().add_mesh(SQUARE, [[0, 1, 2, 3]], color="red"))
    )
    behind = (SQUARE - (0, 0, 1), [[0, 1, 2]] * 500)
    grower = threading.Thread(target=lambda: [scene.add_mesh(*behind) for _ in range(30)])
    grower.start()
    with ThreadPoolExecutor(3) as pool:
        counts = set(pool.map(lambda _: count(scene.render(**FRONT), RED), range(30)))
    grower.join()
    assert counts == {2500}


def test_paper_sections_and_drawings(tmp_path: Path) -> None:
    scene = painter.Scene().add_statements("box size 60,20,20 name bar\nsphere name ball at 0,40,0")
    image = scene.render(size="100x50mm", dpi=254, view="front", scale="1:2", hide=["ball"])
    assert image.shape == (500, 1000, 3)
    assert 1000 - count(image[250], WHITE) == pytest.approx(300, abs=1)
    whole, half = (scene.explain(view="top", scale=None, **cut) for cut in ({}, {"hide": "bar"}))
    assert whole.covered_pixels != half.covered_pixels
    assert "bar" in scene.encode("svg").decode()
    scene.drawing(tmp_path / "a.svg", hide="ball")
    assert ">60<" in (tmp_path / "a.svg").read_text()
