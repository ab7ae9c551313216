"""Cards' pictures, made ready for the typesetter."""

from __future__ import annotations

import io
import warnings
from pathlib import Path

from PIL import Image, ImageOps

from interpreter.looks import IMAGE_TYPES, image_file

MOST_BYTES = 100_000_000
_KEPT_MODES = ("L", "LA", "RGB", "RGBA", "I;16")


class Unusable(Exception):
    """The message says why, to follow the picture's name."""

    def __init__(self, message: str, help: str | None = None) -> None:
        super().__init__(message)
        self.message, self.help = message, help


def prepared(name: str, folder: Path, pixels: int) -> tuple[str, bytes]:
    """A suffix and contents: upright, and no finer than it takes to cover a square of so many pixels."""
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
        return ".svg", data
    try:
        with warnings.catch_warnings(action="ignore"):
            return _resampled(data, pixels)
    except Image.DecompressionBombError:
        raise Unusable("has too many pixels") from None
    except (OSError, ValueError, SyntaxError, RuntimeError):  # Pillow's decoders raise all of these.
        raise Unusable("is damaged, or is not a picture") from None


def _resampled(data: bytes, pixels: int) -> tuple[str, bytes]:
    with Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP", "AVIF")) as opened:
        is_jpeg = opened.format in ("JPEG", "MPO")
        opened.draft(None, (pixels, pixels))
        picture = ImageOps.exif_transpose(opened)
    profile = picture.info.get("icc_profile") if picture.mode != "CMYK" else None
    if picture.mode not in _KEPT_MODES or "transparency" in picture.info:
        picture = picture.convert("RGB" if is_jpeg else "RGBA")
    if min(picture.size) > pixels:
        picture = ImageOps.cover(picture, (pixels, pixels))
    stream = io.BytesIO()
    if is_jpeg:
        picture.save(stream, "JPEG", quality=92, icc_profile=profile)
    else:
        picture.save(stream, "PNG", compress_level=1, icc_profile=profile)
    return ".jpg" if is_jpeg else ".png", stream.getvalue()
