"""What a game's file says in words, for its players. Nothing in play reads it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from dsl.format import NAME

OPTION = re.compile(rf"\{{({NAME.pattern})\}}")


@dataclass(frozen=True)
class Help:
    """Each text may hold `{option}`, which stands for that option's value."""

    rules: dict[str, str] = field(default_factory=dict)  # by heading
    attributes: dict[str, str] = field(default_factory=dict)
    values: dict[str, str] = field(default_factory=dict)
    zones: dict[str, str] = field(default_factory=dict)
    variables: dict[str, str] = field(default_factory=dict)  # and definitions
    scoring: dict[str, str] = field(default_factory=dict)  # pads and their rows
    labels: dict[str, str] = field(default_factory=dict)
