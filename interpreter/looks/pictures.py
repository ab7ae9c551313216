"""Where cards' pictures may come from."""

from __future__ import annotations

import os
from pathlib import Path

IMAGE_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".avif": "image/avif",
    ".svg": "image/svg+xml",
}


def image_file(name: str, folder: Path) -> Path | None:
    """The picture of that name, if it lies under the folder once links are followed."""
    if not name or "\0" in name:
        return None
    path = Path(os.path.realpath(folder / name.replace("\\", "/")))
    allowed = path.is_relative_to(os.path.realpath(folder)) and path.suffix.lower() in IMAGE_TYPES
    return path if allowed and os.path.isfile(path) else None  # noqa: PTH113 - it never raises
