"""Tells PyInstaller what a frozen application needs. It finds this through the `pyinstaller40` entry point."""

from pathlib import Path


def hook_dirs() -> list[str]:
    return [str(Path(__file__).parent)]
