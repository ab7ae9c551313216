"""Cards' pictures, made ready for the typesetter."""

from __future__ import annotations

import base64
import io
import warnings
from collections.abc import Callable
from pathlib import Path

from PIL import ExifTags, Image, ImageOps

from interpreter.looks import IMAGE_TYPES, image_file

MOST_BYTES = 100_000_000


class Unusable(Exception):
    """The message says why, to follow the picture's name."""

    def __init__(self, message: str, help: str | None = None) -> None:
        super().__init__(message)
        self.message, self.help = message, help


def prepared(name: str, folder: Path, pixels: int, check_svg: Callable[[bytes], None]) -> bytes:
    """The picture as an SVG: upright, and not much finer than it takes to cover a square of so many pixels."""
    path = image_file(name, folder)
    if path is None:
        if Path(name).suffix.lower() not in IMAGE_TYPES:
            raise Unusable("is not a PNG, JPEG, GIF, WebP, AVIF or SVG file")
        raise Unusable("is not in the game's folder", "paths start from the folder of the file that you print")
    try:
        if path.stat().st_size > MOST_BYTES:
            raise Unusable(f"is larger than {MOST_BYTES // 10**6} MB")
        data = path.read_bytes()
    except OSError as error:
        raise Unusable(f"cannot be read: {(error.strerror or str(error)).lower()}") from None
    if path.suffix.lower() == ".svg":
        check_svg(data)
        return data
    try:
        with warnings.catch_warnings(action="ignore"):
            return _raster(data, pixels)
    except Image.DecompressionBombError:
        raise Unusable("has too many pixels") from None
    except (OSError, ValueError, SyntaxError, RuntimeError):  # Pillow's decoders raise all of these.
        raise Unusable("is damaged, or is not a picture") from None


def _raster(data: bytes, pixels: int) -> bytes:
    with Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP", "AVIF")) as opened:
        (width, height), format = opened.size, "JPEG"
        is_upright = opened.getexif().get(ExifTags.Base.Orientation, 1) == 1
        if opened.format == "JPEG" and opened.mode == "RGB" and is_upright and min(opened.size) <= 2 * pixels:
            opened.draft(None, (1, 1))
            opened.load()  # only to find damage
        else:
            opened.draft(None, (pixels, pixels))
            picture = _plain(ImageOps.exif_transpose(opened), pixels)
            if picture.mode == "RGBA" or min(picture.size) < pixels / 2:  # Enlarging would show a JPEG's blur.
                format = "PNG"
            (width, height), stream = picture.size, io.BytesIO()
            profile = opened.info.get("icc_profile") if opened.mode in ("RGB", "RGBA", "P") else None
            picture.save(stream, format, quality=92, subsampling=0, compress_level=1, icc_profile=profile)
            data = stream.getvalue()
    # Typst unpacks a bare picture and keeps it in memory, which takes gigabytes for a deck, but not one inside an SVG.
    size, address = f'width="{width}" height="{height}"', f"data:image/{format.lower()};base64,"
    start = f'<svg xmlns="http://www.w3.org/2000/svg" {size}><image {size} href="{address}'
    return start.encode() + base64.b64encode(data) + b'"/></svg>'


def _plain(picture: Image.Image, pixels: int) -> Image.Image:
    """In 8-bit RGB, and no finer than it need be."""
    if picture.mode == "I;16":
        picture = picture.point(lambda value: value / 256)  # Converting would clip it.
    picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    if picture.mode == "RGBA" and picture.getchannel("A").getextrema() == (255, 255):
        picture = picture.convert("RGB")
    return ImageOps.cover(picture, (pixels, pixels)) if min(picture.size) > pixels else picture
