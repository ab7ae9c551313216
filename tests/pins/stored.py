"""Opens what `make_pins` stored."""

import json
import lzma
from functools import cache
from pathlib import Path

from interpreter import restore

FOLDER = Path(__file__).parent / "release-1"
NAMES = sorted(path.name.removesuffix(".json.xz") for path in FOLDER.glob("*.json.xz"))


@cache
def pins(name):
    return json.loads(lzma.decompress((FOLDER / f"{name}.json.xz").read_bytes()))


def text(name, save):
    return json.dumps(save | {"rules": pins(name)["rules"]})


def opened(name, save):
    return restore(text(name, save))
