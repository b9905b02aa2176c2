"""Colors and color maps, as people write them."""

from __future__ import annotations

import ctypes as c
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._arrays import floats
from ._library import InputError, c_string, get

# By Nathaniel Smith, Stefan van der Walt and Eric Firing, who gave it to the public domain (CC0).
_VIRIDIS = bytes.fromhex(
    "44015444025645045745055946075a46085c460a5d460b5e470d60470e61471063471164471365481467481668"
    "48176948186a481a6c481b6d481c6e481d6f481f70482071482173482374482475482576482677482878482979"
    "472a7a472c7a472d7b472e7c472f7d46307e46327e46337f463480453581453781453882443983443a83443b84"
    "433d84433e85423f854240864241864142874144874045884046883f47883f48893e49893e4a893e4c8a3d4d8a"
    "3d4e8a3c4f8a3c508b3b518b3b528b3a538b3a548c39558c39568c38588c38598c375a8c375b8d365c8d365d8d"
    "355e8d355f8d34608d34618d33628d33638d32648e32658e31668e31678e31688e30698e306a8e2f6b8e2f6c8e"
    "2e6d8e2e6e8e2e6f8e2d708e2d718e2c718e2c728e2c738e2b748e2b758e2a768e2a778e2a788e29798e297a8e"
    "297b8e287c8e287d8e277e8e277f8e27808e26818e26828e26828e25838e25848e25858e24868e24878e23888e"
    "23898e238a8d228b8d228c8d228d8d218e8d218f8d21908d21918c20928c20928c20938c1f948c1f958b1f968b"
    "1f978b1f988b1f998a1f9a8a1e9b8a1e9c891e9d891f9e891f9f881fa0881fa1881fa1871fa28720a38620a486"
    "21a58521a68522a78522a88423a98324aa8325ab8225ac8226ad8127ad8128ae8029af7f2ab07f2cb17e2db27d"
    "2eb37c2fb47c31b57b32b67a34b67935b77937b87838b9773aba763bbb753dbc743fbc7340bd7242be7144bf70"
    "46c06f48c16e4ac16d4cc26c4ec36b50c46a52c56954c56856c66758c7655ac8645cc8635ec96260ca6063cb5f"
    "65cb5e67cc5c69cd5b6ccd5a6ece5870cf5773d05675d05477d1537ad1517cd2507fd34e81d34d84d44b86d549"
    "89d5488bd6468ed64590d74393d74195d84098d83e9bd93c9dd93ba0da39a2da37a5db36a8db34aadc32addc30"
    "b0dd2fb2dd2db5de2bb8de29bade28bddf26c0df25c2df23c5e021c8e020cae11fcde11dd0e11cd2e21bd5e21a"
    "d8e219dae319dde318dfe318e2e418e5e419e7e419eae51aece51befe51cf1e51df4e61ef6e620f8e621fbe723"
    "fde725"
)


def _by_name(name: str) -> Any:
    channels = np.empty(3)
    if get("python_parse_color", c.c_bool, c_string(name), channels):
        return channels
    try:
        from matplotlib.colors import to_rgba

        return to_rgba(name)
    except (ImportError, ValueError):
        raise InputError(
            f'"{name}" is not a color: #rrggbb, R,G,B from 0 to 1, or a name such as "red"'
        ) from None


def color(given: Any) -> NDArray[np.float64]:
    """Red, green and blue from a name, "#rrggbb", a gray level, or three numbers."""
    channels = np.ravel(_by_name(given) if isinstance(given, str) else given)
    result = colors([np.repeat(channels, 3) if channels.size == 1 else channels], "color", 1)
    if np.isnan(result).any():
        raise InputError(f"{given!r} is not a color that can be seen")
    return result.ravel()


def colors(given: Any, name: str, count: int | None) -> NDArray[np.float64]:
    """Rows of red, green and blue. Bytes, and whole numbers of which any is over 1, run to 255."""
    try:
        rows = np.ma.asarray(given)
    except ValueError as error:
        raise InputError(f"{name} is not an array of colors: {error}") from None
    if rows.dtype.kind == "U" and rows.ndim == 1:
        names, which = np.unique(rows.data, return_inverse=True)
        rows = np.ma.asarray([color(str(own)) for own in names])[which]
    if rows.ndim != 2 or rows.shape[1] not in (3, 4) or count not in (None, len(rows)):
        raise InputError(f"{name} has shape {rows.shape}, and needs ({count or 'n'}, 3)")
    in_bytes = rows.dtype == np.uint8 or (rows.dtype.kind in "iu" and bool((rows > 1).any()))
    channels = floats(rows, name) / (255 if in_bytes else 1)
    alphas = channels[:, 3:]
    if ((alphas > 0) & (alphas < 1)).any():
        raise InputError(f"{name} is translucent; give a mesh one `opacity` instead")
    missing = np.isnan(channels).any(axis=1) | (alphas == 0).any(axis=1)
    return np.ascontiguousarray(np.where(missing[:, None], np.nan, channels[:, :3]))


def color_map(given: Any) -> NDArray[np.uint8]:
    """The steps of a map, from its name, one of matplotlib's maps, or rows of colors."""
    if isinstance(given, str):
        if given == "viridis":
            return np.frombuffer(_VIRIDIS, np.uint8).reshape(-1, 3)
        try:
            from matplotlib import colormaps

            given = colormaps[given]
        except ImportError:
            raise InputError(
                f'the color map "{given}" needs matplotlib; viridis does not'
            ) from None
        except KeyError:
            raise InputError(f'there is no color map "{given}"') from None
    if callable(given):
        count = getattr(given, "N", 256)
        given = given((np.arange(count) + 0.5) / count)
    steps = colors(given, "cmap", None)
    if len(steps) == 0 or not ((steps >= 0) & (steps <= 1)).all():
        raise InputError("cmap needs colors, whose channels run from 0 to 1")
    return (steps * 255 + 0.5).astype(np.uint8)


class ColorScale(NamedTuple):
    """The steps of a map, and the values at its ends."""

    steps: NDArray[np.uint8]
    low: float
    high: float

    def mappable(self) -> Any:
        from matplotlib.cm import ScalarMappable
        from matplotlib.colors import ListedColormap, Normalize

        steps = self.steps if self.low <= self.high else self.steps[::-1]
        low, high = sorted((self.low, self.high))
        return ScalarMappable(Normalize(low, high), ListedColormap(steps / 255))
