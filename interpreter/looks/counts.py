"""Numbers of players, in words."""

from __future__ import annotations

from collections.abc import Iterable


def counts_text(counts: Iterable[int], most: int | None = None) -> str:
    """Numbers of players in brief: `2, 4-5`, or `4+` for a run that reaches `most`."""
    runs: list[list[int]] = []
    for count in sorted(counts):
        if runs and runs[-1][-1] == count - 1:
            runs[-1].append(count)
        else:
            runs.append([count])
    return ", ".join(
        f"{run[0]}+" if run[-1] == most else f"{run[0]}\N{EN DASH}{run[-1]}" if run[1:] else str(run[0]) for run in runs
    )


def players_text(counts: Iterable[int], most: int | None = None) -> str:
    text = counts_text(counts, most)
    return f"{text} player{'s' * (text != '1')}"


def by_players(texts: dict[int, str]) -> str:
    """One text if it holds for every number of players, or else each with its numbers: `7 (2 players), 5 (3-4)`."""
    counts: dict[str, list[int]] = {}
    for players, text in texts.items():
        counts.setdefault(text, []).append(players)
    if len(counts) == 1:
        return next(iter(counts))
    words = (counts_text(each) if n else players_text(each) for n, each in enumerate(counts.values()))
    return ", ".join(f"{text} ({each})" for text, each in zip(counts, words, strict=True))
