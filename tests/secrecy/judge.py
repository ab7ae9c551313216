"""Judges the two promises about secrets on tiny games, using none of the engine's bookkeeping.

    python -m tests.secrecy.judge FIRST COUNT [--jobs N]     generated games
    python -m tests.secrecy.judge FILE                       a rules file or a shipped game, for its fewest players

A history is the game up to a decision or its end. All are listed: every shuffle, chance pick, move and order of
answering. A group is the histories in which one seat has the same record: its events, where play stopped among
them, and its distinct views in order.

Checked for every history and seat:

    record       Equal perceptions at a real table (see `reference`) give equal records.
    reference    The reference interpreter has the same zones and waiting seats as the engine.

Checked on up to four members of each of 25 groups, drawn by a seed from every kind of group in turn, with odds by size:

    observation  PettingZoo observations are equal.
    refusal      Refusals of illegal moves read the same.

Checked on groups drawn in the same way, until about `samples` are spent, the last two fifths of them on (d). With
`samples=None`, everything is checked on every group, and (a) on every member.

    unequal      (a) Up to four members' samples for one seed have the same behaviour, the same views and events for
                 every seat, and the same luck in a game played on.
    view         (b) Such a sample gives the seat the same view and events.
    stranger     (c) A sample has some member's position, and its behaviour: the moves, prompts and positions that can
                 follow, for `DEPTH` (6) moves. Samples for (d) are followed only if that could find a new member.
    missing      (d) Every distinct behaviour is drawn. Left out where that is expected to overspend, but tried for at
                 least one group of a game. One that is 20 times rarer than uniform, or half as likely as under random
                 play, is missed less than once in ten million.
    resample     (e) A sample's sample equals the true state's, for the same seed.
    error        Sampling raises nothing, and nor does anything else.

A game this small is replayed from its start, which larger ones cannot afford. `--as-large` samples it as theirs are, by
what the analysis proves. A deal may then allow more worlds than the record does, so (c) and (e) are left out.

While a blind choice is open over a `visible: owner` zone, other seats' samples may hold it in any order. There (c) and
(d) compare positions alone, with that zone unordered, and (e) is left out. A game gives at most one failure of a
kind, and (d) is left out once its samples have failed in another way.
"""

import argparse
import json
import math
import random
import sys
import traceback
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import zip_longest
from pathlib import Path
from pkgutil import resolve_name
from unittest.mock import patch

from interpreter import IllegalMove, PlayError, RulesError, SampleError, load, loads
from interpreter.pettingzoo.environment import GameEnv
from tests.secrecy import generator, reference
from tests.secrecy.chance import TooLarge
from tests.secrecy.histories import DEPTH, Worlds, groups_of, list_histories, write_records
from tests.secrecy.laid_out import LaidOut

MOST_HISTORIES = 250  # of a generated game
SAMPLES = 100
_MEMBERS, _GROUPS_OBSERVED = 4, 25


@dataclass
class Failure:
    kind: str
    seat: int | None
    histories: list[str]
    what: str

    def __str__(self):
        whose = "" if self.seat is None else f" for p{self.seat + 1}"
        return "\n".join([f"{self.kind}{whose}: {self.what}", *(f"    history: {line}" for line in self.histories)])


@dataclass
class Verdict:
    counts: Counter = field(default_factory=Counter)
    failures: list[Failure] = field(default_factory=list)
    rules: str = ""

    @property
    def kinds(self):
        return {failure.kind for failure in self.failures}

    def __str__(self):
        return "\n".join([self.rules, *map(str, self.failures)])


def difference(one, other, path=""):
    """The first place where two pieces of plain data differ, in words."""
    if isinstance(one, dict) and isinstance(other, dict):
        key = next(key for key in {**one, **other} if one.get(key, ...) != other.get(key, ...))
        if "sentence" not in one:
            return difference(one.get(key, "absent"), other.get(key, "absent"), f"{path}.{key}")
    elif isinstance(one, list) and isinstance(other, list) and any(isinstance(i, dict | list) for i in one + other):
        at, pair = next((at, p) for at, p in enumerate(zip_longest(one, other, fillvalue="absent")) if p[0] != p[1])
        return difference(*pair, f"{path}[{at}]")
    return f"{path.lstrip('.')} is {one} AGAINST {other}"


def _record(history, seat):
    events, views = history.record(seat)
    return {"events": [*map(json.loads, events)], "views": [*map(json.loads, views)]}


def _loose(history, seat):
    """The zones that this seat's samples may hold in any order."""
    return frozenset(zone for zone, owner in history.blind if owner != seat)


class _Judge:
    def __init__(self, game, histories, sample, members, as_large, samples, seed):
        self.game, self.histories, self.check_members = game, histories, members and not as_large
        self.as_large = as_large
        self.sampler = sample or (lambda state, seat, seed: state.sample(seat, seed))
        self.exhaustive, self.budget = samples is None, math.inf if samples is None else samples
        self.worlds, self.random, self.verdict = Worlds(game), random.Random(seed), Verdict()
        self.position = cache(lambda history: self.worlds.position(history.state))
        self.behaviour = cache(lambda history: self.worlds.behaviour(history.state))

    def fail(self, kind, seat, histories, what):
        if kind not in self.verdict.kinds:
            self.verdict.failures.append(Failure(kind, seat, [str(history) for history in histories], what))

    def run(self):
        write_records(self.histories)
        groups, counts = groups_of(self.histories), self.verdict.counts
        counts.update(games=1, histories=len(self.histories), groups=len(groups))
        counts["groups at decisions"] = sum(members[0].state.decision(seat) is not None for seat, members in groups)
        self.check_records()
        groups = self.in_turn(groups)
        shared = [(seat, members) for seat, members in groups if members[1:]]
        self.check_observations(shared if self.exhaustive else shared[:_GROUPS_OBSERVED])
        for check, share in ((self.check_samples, 0.6), (self.check_reach, 1)):
            for seat, members in groups:
                if counts["samples"] >= self.budget * share:
                    break
                try:
                    check(seat, members)
                except SampleError as error:
                    self.fail("error", seat, members[:1], f"SampleError: {error}")
                except Exception:
                    self.fail("error", seat, members[:1], traceback.format_exc(limit=-6))
        return self.verdict

    def in_turn(self, groups):
        """Shuffled in favour of the large, then each kind in turn. Lone and finished histories get fewer turns."""
        kinds = defaultdict(list)
        for seat, members in sorted(groups, key=lambda group: self.random.expovariate(len(group[1]))):
            state, parent = members[0].state, members[0].parent
            sealed = len(state.decisions) > 1 or bool(parent and len(parent.state.decisions) > 1)
            hidden = len({self.position(member) for member in members}) > 1
            asked, blind = state.decision(seat) is not None, bool(members[0].blind)
            kind = (state.over, len(members) > 1, hidden, asked, sealed and not state.over, blind)
            kinds[kind].append((seat, members))
        turns = [
            ((at + self.random.random()) * (3 if over else 1) * (1 if several else 3), group)
            for (over, several, *_), alike in kinds.items()
            for at, group in enumerate(alike)
        ]
        return [group for _, group in sorted(turns, key=lambda turn: turn[0])]

    def some(self, members):
        return members if self.exhaustive else self.random.sample(members, min(len(members), _MEMBERS))

    def check_records(self):
        try:
            perceived = reference.perceptions(self.game, self.histories, self.position, LaidOut)
        except reference.Disagreement as disagreement:
            return self.fail("reference", None, disagreement.args[1:], disagreement.args[0])
        firsts = {}
        for history in self.histories:
            for seat, perception in enumerate(perceived[history]):
                first = firsts.setdefault((seat, perception), history)
                if first.record(seat) != history.record(seat) and "record" not in self.verdict.kinds:
                    self.fail(
                        "record", seat, [first, history], difference(_record(first, seat), _record(history, seat))
                    )
        return None

    def check_observations(self, groups):
        env = GameEnv(self.game)
        cards = [card["id"] for card in self.game.cards()]
        actions = sorted({action.name for menu in self.game.rules.menus for action in menu.actions})
        texts = ["card 1", "card 3", "done", "2", *cards, *(f"{action} {card}" for action in actions for card in cards)]

        def observation(state, seat):
            with patch.object(type(self.game), "start", lambda *_, **__: state.copy()):
                env.reset(seed=0)
            assert env.game_state.history == state.history, "the environment did not take the state"
            seen = env.observe(f"player_{seat}")
            entries = zip(env.observation_names, seen["observation"].tolist(), strict=True)
            return {"mask": seen["action_mask"].tolist(), **dict(entries)}

        def refusal(state, seat, text):
            try:
                with suppress(PlayError):
                    state.copy().play(text, seat)
            except IllegalMove as error:
                return str(error)
            return "accepted"

        for seat, members in groups:
            tried = texts if self.exhaustive else self.random.sample(texts, 2)
            chosen = self.some(members)
            for kind, seen in (
                ("observation", [observation(member.state, seat) for member in chosen]),
                ("refusal", [{text: refusal(member.state, seat, text) for text in tried} for member in chosen]),
            ):
                for member, own in zip(chosen, seen, strict=True):
                    if own != seen[0]:
                        self.fail(kind, seat, [chosen[0], member], difference(seen[0], own))

    def sample(self, state, seat, seed):
        self.verdict.counts["samples"] += 1
        return self.sampler(state, seat, seed)

    def portrait(self, sample):
        """Its behaviour, and all else that a bot could read in it."""
        seats, played, luck = range(sample.players), sample.copy(), []
        seen = {f"p{seat + 1}": {"view": sample.view(seat), "events": sample.events(seat)} for seat in seats}
        with suppress(PlayError):
            while played.decisions and len(luck) < DEPTH:
                played.play(played.decisions[0].moves[0])
                luck.append({"position": self.worlds.position(played)})
        return self.worlds.behaviour(sample), seen | {"played on": luck}

    def contrast(self, one, other):
        return self.worlds.parting(one[0], other[0]) if one[0] != other[0] else difference(one[1], other[1])

    def check_samples(self, seat, members):
        seed, (first, *rest) = self.random.getrandbits(40), self.some(members)
        self.verdict.counts["groups sampled"] += 1
        sample = self.sample(first.state, seat, seed)
        portrait = self.portrait(sample)
        # A sample tells the other seats the spectator's events. Anyone may have those, so they are no leak.
        for member in (member for member in rest if member.state.events(None) == first.state.events(None)):
            if (other := self.portrait(self.sample(member.state, seat, seed))) != portrait:
                self.fail("unequal", seat, [first, member], f"with seed {seed}, {self.contrast(portrait, other)}")
        record = _record(first, seat)
        true, own = {"view": record["views"][-1], "events": record["events"]}, portrait[1][f"p{seat + 1}"]
        if (own := json.loads(json.dumps(own))) != true:
            self.fail("view", seat, [first], f"with seed {seed}, the sample's {difference(own, true)}")
        if self.as_large:
            return
        second = self.sample(first.state, seat, seed + 1)
        if not any(_loose(member, seat) for member in members):
            again = self.portrait(self.sample(second, seat, seed))
            if again != portrait:
                what = f"seed {seed + 1} then {seed}, against {seed} alone: {self.contrast(again, portrait)}"
                self.fail("resample", seat, [first], what)
        if self.check_members:
            self.matches(seat, members, first, seed, sample)
            self.matches(seat, members, first, seed + 1, second)

    def world(self, member, seat):
        """What a sample must share with a member to count as it."""
        zones = _loose(member, seat)
        return zones, self.worlds.unordered(self.position(member), zones), None if zones else self.behaviour(member)

    def placed_alike(self, seat, members, sample):
        position, unordered = self.worlds.position(sample), self.worlds.unordered
        places = {zones: unordered(position, zones) for zones in {_loose(member, seat) for member in members}}
        return [m for m in members if unordered(self.position(m), _loose(m, seat)) == places[_loose(m, seat)]]

    def matches(self, seat, members, origin, seed, sample):
        """The worlds of the group that the sample counts as. Having none is a failure of (c)."""
        alike = [self.world(member, seat) for member in self.placed_alike(seat, members, sample)]
        behaviour = self.worlds.behaviour(sample) if any(world[2] for world in alike) else None
        matches = [world for world in alike if world[2] in (None, behaviour)]
        if self.check_members and not matches:
            what = f"no member has {self.worlds.described(self.worlds.position(sample))}"
            if alike:
                what = f"it goes on as no member does: {self.worlds.parting(behaviour, alike[0][2])}"
            self.fail("stranger", seat, [origin], f"with seed {seed}, {what}")
        return matches

    def check_reach(self, seat, members):
        """(d), and (c) on the samples drawn for it."""
        counts, spoilt = self.verdict.counts, {"unequal", "stranger", "missing", "error"}
        if len(members) == 1 or self.verdict.kinds & spoilt:
            return
        alike = defaultdict(list)
        for member in members:
            alike[self.world(member, seat)].append(member)
        size = len(alike)
        if size == 1 or (counts["groups drawn out"] and size * math.log(size + 1) > self.budget - counts["samples"]):
            return
        counts["groups drawn out"] += 1
        rarest = min(sum(m.weight for m in same) for same in alike.values()) / sum(m.weight for m in members)
        bound = math.ceil(max(20 * size, 2 / rarest) * math.log(size * 1e7))
        origin, start = self.random.choice(members), self.random.getrandbits(40)
        unseen = {same[0]: world for world, same in alike.items()}
        distinct = list(unseen)
        for seed in range(start, start + bound):
            sample = self.sample(origin.state, seat, seed)
            placed = self.placed_alike(seat, distinct, sample)
            if self.exhaustive or not placed or not unseen.keys().isdisjoint(placed):
                for world in self.matches(seat, distinct, origin, seed, sample):
                    unseen.pop(alike[world][0], None)
            if not unseen or self.verdict.kinds & spoilt:
                return
        missed, world = next(iter(unseen.items()))
        what = f"{len(unseen)} of {size} worlds never came up in {bound} samples of the first history"
        self.fail("missing", seat, [origin, missed], f"{what}, such as the second: {self.worlds.described(world[1])}")


def judge(game, sample=None, *, members=True, as_large=False, samples=SAMPLES, seed=0, most=None, draws_listed=None):
    """Judges a loaded game. Raises TooLarge past `most` histories.

    `sample(state, seat, seed)` stands in for `State.sample`, and `members=False` leaves out (c).
    """
    with patch("interpreter.kernel.books.SMALL", 0) if as_large else nullcontext():
        return _Judge(game, list_histories(game, most, draws_listed), sample, members, as_large, samples, seed).run()


def judge_generated(seed, sample=None, **settings):
    """Judges the generator's game for a seed, or counts why it was discarded."""
    rules = generator.rules(seed)
    try:
        verdict = judge(loads(rules), sample, seed=seed, most=MOST_HISTORIES, **settings)
    except TooLarge:
        verdict = Verdict(Counter({"discarded as too large": 1}))
    except Exception as error:
        verdict = Verdict(Counter({"discarded as not loading": 1}))
        if type(error) is not RulesError:
            verdict = Verdict(Counter(games=1), [Failure("error", None, [], traceback.format_exc(limit=-6))])
    verdict.rules = rules
    return verdict


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("first", help="the first seed, or a rules file")
    parser.add_argument("count", nargs="?", type=int, default=1, help="how many seeds")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--samples", type=int, default=SAMPLES, help="for each game; 0 judges all but samples")
    parser.add_argument("--all", action="store_true", help="sample every member of every group")
    parser.add_argument("--sampler", type=resolve_name, metavar="MODULE:FUNCTION", help="in place of State.sample")
    parser.add_argument("--skip-members", action="store_true", help="leave out (c)")
    parser.add_argument("--as-large", action="store_true", help="sample as in a game with many cards")
    parser.add_argument("--show", type=int, default=1, help="failures of each kind to print in full")
    options = parser.parse_args(arguments)
    settings = {"members": not options.skip_members, "samples": None if options.all else options.samples}
    settings["as_large"] = options.as_large
    counts, failed = Counter(), defaultdict(list)

    def note(name, verdict):
        counts.update(verdict.counts)
        for kind in verdict.kinds:
            failed[kind].append(str(name))
        if any(len(failed[kind]) <= options.show for kind in verdict.kinds):
            print(f"--- {name}\n{verdict}\n", flush=True)

    if options.first.isdecimal():
        seeds = range(int(options.first), int(options.first) + options.count)
        one = partial(judge_generated, sample=options.sampler, **settings)
        with ProcessPoolExecutor(options.jobs) as pool:
            for seed, verdict in zip(seeds, (pool.map if options.jobs > 1 else map)(one, seeds), strict=True):
                note(seed, verdict)
    else:
        try:
            verdict = judge(load(options.first), options.sampler, most=100_000, **settings)
        except (RulesError, TooLarge) as error:
            parser.exit(2, f"{str(error) or 'this game has too many histories to list'}\n")
        verdict.rules = Path(options.first).read_text("utf-8") if Path(options.first).is_file() else ""
        note(options.first, verdict)
    print(", ".join(f"{count:,} {name}" for name, count in counts.items()))
    for kind, names in sorted(failed.items()):
        print(f"{kind}: {len(names)} failed ({' '.join(names[:20])}{' ...' * (len(names) > 20)})")
    print(f"{len({name for names in failed.values() for name in names})} games failed")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
