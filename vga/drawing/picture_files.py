"""Reading pictures with Pillow. A page has no Pillow, so its build leaves a decoded copy beside each file."""

import warnings
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np

from vga.checks import Bytes
from vga.errors import VGAError

if TYPE_CHECKING:
    from PIL.Image import Image

Source: TypeAlias = "str | PathLike[str] | Image | Bytes"

#: Added to a file's name for its decoded copy: `np.savez` of the fields of a `Picture`.
DECODED_SUFFIX = ".decoded.npz"
LARGEST_PICTURE = 4096 * 4096

_NOTHING = np.zeros((0, 3), np.uint8)


class Picture(NamedTuple):
    rgba: Bytes
    #: An indexed picture's colour numbers, and its palette in 8-bit RGB. Otherwise both are empty.
    numbers: Bytes = _NOTHING
    palette: Bytes = _NOTHING


def read_picture(source: Source) -> Picture:
    if isinstance(source, np.ndarray) and source.dtype == np.uint8 and source.shape[2:] in ((3,), (4,)):
        _check_size(*source.shape[1::-1])
        return Picture(np.pad(source, ((0, 0), (0, 0), (0, 4 - source.shape[2])), constant_values=0xFF))
    if not isinstance(source, str | PathLike):
        if not hasattr(source, "getbands"):
            kind = type(source).__name__
            raise VGAError(f"a picture is a path, a Pillow image or a uint8 RGB array, not {kind}")
        return _from_pillow(source)  # type: ignore[arg-type]
    try:
        if (decoded := Path(fspath(source) + DECODED_SUFFIX)).exists():
            with np.load(decoded) as arrays:
                return Picture(**arrays)
        return _decode(source)
    except (OSError, ValueError, SyntaxError) as error:
        cause = getattr(error, "strerror", None) or error
        raise VGAError(f"cannot read the picture {fspath(source)}: {cause}") from None


def _decode(path: str | PathLike[str]) -> Picture:
    Path(path).stat()  # a missing file is the likelier cause than a missing Pillow
    try:
        from PIL import Image  # not at the top, since Pillow is optional
    except ImportError:
        raise VGAError("that needs Pillow (pip install pillow), which in a page only the build has") from None
    try:
        # Pillow would warn of a large file, which we refuse before it is decoded.
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            file = Image.open(path)
    except Image.DecompressionBombError as error:
        raise VGAError(str(error)) from None
    with file:
        return _from_pillow(file)


def _from_pillow(image: "Image") -> Picture:
    from PIL import Image, ImageOps

    _check_size(*image.size)
    image = ImageOps.exif_transpose(image) or image
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey instead of scaling it
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    rgba = np.asarray(image.convert("RGBA"))
    if image.mode == "1":
        return Picture(rgba, np.minimum(rgba[..., 0], 1), np.array([(0,) * 3, (0xFF,) * 3], np.uint8))
    if image.mode not in ("P", "L"):  # Pillow reads an indexed file with a palette of greys as L
        return Picture(rgba)
    palette = image.convert("P").getpalette() or (0, 0, 0)
    return Picture(rgba, np.asarray(image), np.array(palette, np.uint8).reshape(-1, 3))


def _check_size(width: int, height: int) -> None:
    if not 0 < width * height <= LARGEST_PICTURE:
        raise VGAError(f"a picture must have 1 to {LARGEST_PICTURE:,} pixels, not {width}x{height}")
