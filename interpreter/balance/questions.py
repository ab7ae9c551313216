"""The lab's three entry points: `simulate`, `compare` and `sweep`."""

from __future__ import annotations

import itertools
import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import PurePath
from typing import Any, Unpack

from interpreter.balance import contrasts, findings, sections, strength
from interpreter.balance import power as forks
from interpreter.balance import wording as w
from interpreter.balance.aims import Aim
from interpreter.balance.changes import changes
from interpreter.balance.document import Document
from interpreter.balance.plan import Arm
from interpreter.balance.report import Report
from interpreter.balance.results import Data, Results
from interpreter.balance.session import Keywords, Session, Source
from interpreter.bots import parse_bots, players_for
from interpreter.errors import SetupError

GAMES = 1000
MOST_SETTINGS = 100
SKILL_LADDER = ("random", "greedy", "search:50")


def simulate(
    game: Source, games: int = GAMES, *, skill: int = 0, power: bool = False, **keywords: Unpack[Keywords]
) -> Report:
    """Plays a game many times. `skill` adds that many games of each built-in bot against the one below it.

    `power` measures what each option is worth, by playing games again with the other answer at one decision.
    """
    session = Session(games, keywords)
    loaded = session.load(game)
    arm = session.arm(game, loaded, loaded.name, keywords.get("players"))
    if skill < 0 or (skill and arm.players == 1):
        raise SetupError("skill is measured over a number of games, with at least two players")
    if power and any(bot.code is None for bot in arm.bots):
        raise SetupError("`power` needs built-in bots, which can be told to do without an option", "try `trained`")
    played = session.play(session.prepare([arm], forks=power))
    strengths = strength.measure(session, played)
    matches = session.play(session.prepare(_skill_matches(arm), skill)) if skill and not session.stopped else []

    def write() -> Report:
        (results,) = played
        worth = forks.powers(results)
        said = list(forks.findings(worth)) if power else []
        document = Document(
            "Balance report",
            loaded.name,
            loaded.about,
            session.describe(results),
            findings.of_simulation(results, matches, session.move_limit, said) + list(strength.findings(strengths)),
            sections.of_simulation(results, matches, list(forks.sections(worth))),
            sections.highlights(results),
        )
        data = {"skill": list(map(_match_data, matches)), "strength": [match.plain() for match in strengths]}
        data |= {"power": [each.plain() for each in worth]} if power else {}
        return Report(session.plain(results) | results.plain() | data, document)

    return session.report(played, write)


def _skill_matches(arm: Arm) -> list[Arm]:
    lineups = (",".join([strong, *[weak] * (arm.players - 1)]) for weak, strong in itertools.pairwise(SKILL_LADDER))
    return [replace(arm, bots=tuple(parse_bots(bots, arm.players)), rotate=True) for bots in lineups]


def _match_data(match: Results) -> Data:
    stronger, weaker = (bot.name for bot in match.arm.bots[:2])
    figure = match.figures[f"bot.{stronger}"].plain()
    return {"bot": stronger, "against": weaker, "games": match.tally.games, "win_share": figure.pop("value"), **figure}


def compare(
    base: Source,
    variant: Source,
    games: int = GAMES,
    *,
    variant_options: Mapping[str, Any] | None = None,
    fresh_seeds: bool = False,
    **keywords: Unpack[Keywords],
) -> Report:
    """Plays both on the same seeds, unless `fresh_seeds`. `options` apply to both, `variant_options` to one."""
    session = Session(games, keywords)
    old, new = session.load(base), session.load(variant, variant_options)
    players = keywords.get("players")
    if players is None:
        players = max(players_for(game, keywords.get("bots")) for game in (old, new))
    arms = [session.arm(base, old, "base", players), session.arm(variant, new, "variant", players, int(fresh_seeds))]
    played = session.play(session.prepare(arms))
    strengths = strength.measure(session, played)

    def write() -> Report:
        before, after = played
        (found,) = changes(before, [after])
        own = [f"{name}={value}" for name, value in new.overrides.items() if old.overrides.get(name) != value]
        names = [arm.game.name if old.name != new.name else PurePath(arm.source).name for arm in arms]
        document = Document(
            "Comparison",
            new.name,
            new.about,
            f"{' with '.join([names[1], ', '.join(own)] if own else names[1:])} (variant) against {names[0]} (base). "
            + session.describe(before, " each on " + ("fresh seeds" if fresh_seeds else "the same seeds")),
            findings.of_comparison(before, after, found) + list(strength.findings(strengths)),
            contrasts.of_comparison(before, after, found),
            contrasts.highlights(found),
        )
        data = {"changes": [change.plain() for change in found], "base": before.plain(), "variant": after.plain()}
        return Report(session.plain(before) | data | {"strength": [match.plain() for match in strengths]}, document)

    return session.report(played, write)


def sweep(
    game: str | os.PathLike[str],
    vary: Mapping[str, Iterable[Any]],
    games: int = GAMES,
    *,
    aim: str | None = None,
    **keywords: Unpack[Keywords],
) -> Report:
    """Compares every combination of the options' values with the game as it is. `players` may be varied too."""
    session, combinations = Session(games, keywords), _combinations(vary)
    loaded = session.load(game)
    arms = [session.arm(game, loaded, "base", keywords.get("players"))]
    for combination in combinations:
        options, players = dict(combination), arms[0].players
        if "players" in options and "players" not in loaded.rules.options:
            players = options.pop("players")
            players = int(players) if isinstance(players, str) and players.isdecimal() else players
        label = ", ".join(f"{name}={value}" for name, value in combination.items())
        arms.append(session.arm(game, session.load(game, options) if options else loaded, label, players))
    run = session.prepare(arms)
    keys = [measure.key for arm in run.runner.arms for measure in arm.measures]
    keys += [f"taken.{option.group}.{option.name}" for option in run.runner.arms[0].catalogue.options]
    wanted = None if aim is None else Aim.read(aim, dict.fromkeys(keys))
    played = session.play(run)
    strengths = strength.measure(session, played)

    def write() -> Report:
        base, *settings = played
        found = changes(base, settings)
        nearest, sentence = wanted.nearest(settings) if wanted else (None, "")
        summary = findings.of_sweep(played, found) + list(strength.findings(strengths))
        document = Document(
            "Sweep",
            f"{loaded.name}, varying {', '.join(vary)}",
            loaded.about,
            session.describe(base, f" for each of {w.counted(len(settings), 'setting')} and the base"),
            [sentence, *summary] if sentence else summary,
            contrasts.of_sweep(base, settings, found, wanted),
        )
        listed = [
            {"setting": combination, "changes": [change.plain() for change in own], **results.plain()}
            for combination, own, results in zip(combinations, found, settings, strict=True)
        ]
        data = {"aim": nearest, "base": base.plain(), "settings": listed}
        return Report(session.plain(base) | data | {"strength": [match.plain() for match in strengths]}, document)

    return session.report(played, write)


def _combinations(vary: Mapping[str, Iterable[Any]]) -> list[dict[str, Any]]:
    if any(isinstance(values, str) for values in vary.values()):
        raise SetupError("an option's values must be a list, not a text")
    lists = {name: list(itertools.islice(values, MOST_SETTINGS + 1)) for name, values in vary.items()}
    if not lists or not all(lists.values()):
        raise SetupError("a sweep needs an option to vary, and values for it")
    if math.prod(map(len, lists.values())) > MOST_SETTINGS:
        raise SetupError(
            f"that makes more settings than the limit of {MOST_SETTINGS}", "vary fewer, or in larger steps"
        )
    return [dict(zip(lists, values, strict=True)) for values in itertools.product(*lists.values())]
