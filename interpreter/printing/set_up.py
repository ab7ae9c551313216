"""How to set a game up, in words. It starts the game on several seeds, and tells what they have in common."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile
from typing import Any, TypeVar

from dsl.model import steps as s
from dsl.model import types as t
from interpreter.looks.counts import by_players, players_text
from interpreter.play.events import Event, tell_openly
from interpreter.play.game import Game
from interpreter.play.sentences import listing, spoken

T = TypeVar("T")

_SEEDS = 12
_MOST_EVENTS = 1_000
_MOST_STEPS = 25
_LONGEST_NAMES = 200  # characters; cards that take more are only counted
_FACING = {"all": ", face up", "top": ", face up", "nobody": ", face down"}


@dataclass(frozen=True)
class _Step:
    """`sentence` has a `{}` for each of `zones`, and `{cards}` where it moves some."""

    sentence: str
    zones: tuple[str, ...] = ()  # as views name them, or in words once they stand for several
    count: int = 0
    cards: tuple[str, ...] = ()  # which they are, unless chance decides

    @property
    def shape(self) -> tuple[str, tuple[str, ...]]:
        return self.sentence, self.zones


def set_up(game: Game, counts: Sequence[int]) -> list[str]:
    """The steps up to the first turn or choice, for these numbers of players. Raises RulesError if a rule fails."""
    order: list[Hashable] = []
    found: dict[Hashable, tuple[str, dict[int, str]]] = {}
    for players in counts:
        at = 0
        for (sentence, cards), number in _numbered(_Opening(game, players).sentences(), lambda told: told[0]):
            if (key := (sentence, number)) not in found:
                order.insert(at, key)
            at = order.index(key) + 1
            found.setdefault(key, (sentence, {}))[1][players] = cards
    return [_for_all(*found[key], counts) for key in order]


def _for_all(sentence: str, cards: dict[int, str], counts: Sequence[int]) -> str:
    if len(set(cards.values())) == 1:
        text = sentence.replace("{cards}", next(iter(cards.values())))
    else:
        amounts = {players: words.removesuffix(" cards").removesuffix(" card") for players, words in cards.items()}
        text = f"{sentence.replace('{cards}', 'cards')}: {by_players(amounts)}"
    if len(cards) < len(counts):
        text = f"With {players_text(cards)}: {text[0].lower()}{text[1:]}"
    return f"{text}."


class _Opening:
    def __init__(self, game: Game, players: int) -> None:
        self.rules, self.players, self.compiled = game.rules, players, game.compiled(players)
        before = game.start(players, 0, at=None).view(None)
        self.zones: dict[str, Any] = before["zones"]
        steps = (step for procedure in self.rules.procedures for step in s.walk(procedure.steps))
        picks = [step.result.local for step in steps if isinstance(step, s.Random)]
        self._quiet_picks = {pick.name for pick in picks if pick.quiet}  # All of `setup` is minor, quiet or not.
        self.runs: list[list[Event]] = []
        self.variables: list[dict[str, Any]] = []
        for seed in range(_SEEDS):
            told = tell_openly(self.compiled, game.start(players, seed)._watch().log[:_MOST_EVENTS], 0)
            self.runs.append(list(takewhile(lambda event: event["type"] != "turn", told)))
            # A quiet number is mostly bookkeeping, such as the round's.
            sets = (e for e in self.runs[-1] if e["type"] == "set" and not self._is_quiet_number(e))
            self.variables.append(before["variables"] | {event["variable"]: event["value"] for event in sets})

    def _is_quiet_number(self, event: Event) -> bool:
        variable = self.rules.variables.get(event["variable"].rpartition(".")[2].partition("[")[0])
        return variable is not None and variable.type == t.NUMBER and variable.quiet

    def sentences(self) -> list[tuple[str, str]]:
        """Each step, and the words for its `{cards}`."""
        runs = _with_certain_cards([_merged(self._steps(run)) for run in self.runs])
        runs = [_merged(self._folded(self._folded(run, self._for_each_key), self._for_each_seat)) for run in runs]
        common = [steps[0] for steps in takewhile(lambda steps: len(set(steps)) == 1, zip(*runs, strict=False))]
        told = [
            (step.sentence.format(*map(self._zone, step.zones), cards="{cards}"), self._cards(step))
            for step in common[:_MOST_STEPS]
        ]
        if len(told) < max(map(len, runs)) or max(map(len, self.runs)) == _MOST_EVENTS:
            cause = "depends on chance" if len(told) == len(common) < max(map(len, runs)) else "is too long to list"
            told.append((f"The rest of the set-up {cause}: see the rules", ""))
        return [*self._shares(), *told, *self._numbers()]

    def _shares(self) -> Iterator[tuple[str, str]]:
        """The cards with which each player begins."""
        faces = [face for face in self.rules.faces if face.copies(self.players)]
        for zone in (zone for zone in self.rules.zones.values() if zone.per_player):
            stocks = [(n, stock) for n, face in enumerate(faces) for stock in face.stock if stock.zone is zone]
            if own := [
                n for n, stock in stocks for _ in range(stock.copies[self.players] // len(zone.holders(self.players)))
            ]:
                words = self.compiled.sentences.faces(own)
                words = words if len(words) <= _LONGEST_NAMES else f"the same {len(own)} cards"
                yield f"Give each {'team' if zone.teams else 'player'} {{cards}} for their {spoken(zone.name)}", words

    def _steps(self, run: list[Event]) -> list[_Step]:
        steps: list[_Step] = []
        shuffled = set()
        for event in self._with_sorting(self._with_whole_grids(run)):
            match event["type"]:
                case "sort":
                    steps.append(_Step(event["sentence"], (event["from"],)))
                case "shuffle":
                    shuffled.add(event["zone"])
                    steps.append(_Step("Shuffle {}", (event["zone"],)))
                case "gather" if any(step.count for step in steps) or not self._holds_all(event["to"]):
                    steps.append(_Step("Gather all cards into {}", (event["to"],)))
                case "deal" | "move" if event["to"] in self.zones and event["from"] in self.zones:
                    way = "to the bottom of" if event["under"] else "to"
                    facing = _FACING.get("all" if event.get("face_up") else self.zones[event["to"]]["visible"], "")
                    sentence = f"{event['type'].title()} {{cards}} from {{}} {way} {{}}{facing}"
                    # Where most cards are alike, every seed may deal the same by luck.
                    cards = () if event["type"] == "deal" and event["from"] in shuffled else tuple(event["cards"])
                    steps.append(_Step(sentence, (event["from"], event["to"]), len(event["cards"]), cards))
                case "pick" if event["chance"]:
                    if role := self._role(event["name"]):
                        steps.append(_Step(f"Choose a player at random as “{role}”"))
                    elif event["name"] not in self._quiet_picks and event["value"] != []:
                        several = f"{len(event['value'])} for " if isinstance(event["value"], list) else ""
                        steps.append(_Step(f"Choose {several}“{spoken(event['name'])}” at random"))
        return steps

    def _with_whole_grids(self, run: list[Event]) -> list[Event]:
        """Makes one event of a deal that gives every slot of a grid the same."""

        def grid(event: Event) -> tuple[Hashable, ...] | None:
            if event["type"] != "deal" or "grid" not in self.zones.get(event["to"], ()):
                return None
            return event["to"].partition("[")[0], event["from"], len(event["cards"]), event.get("face_up")

        told = []
        for key, group in groupby(run, grid):
            events = list(group)
            if key and [each["to"] for each in events] == [
                text for text in self.zones if text.startswith(f"{key[0]}[")
            ]:
                self.zones[name := str(key[0])] = self.zones[events[0]["to"]] | {"slot": events[0]["to"]}
                events = [events[0] | {"to": name}]
            told += events
        return told

    def _with_sorting(self, run: list[Event]) -> Iterator[Event]:
        """Makes one event of the moves that take all cards of several kinds, each to the pile for that kind."""
        picks = [e["value"] for e in run if e["type"] == "pick" and e["chance"] and isinstance(e["value"], list)]
        copies = Counter(face.kind for face in self.rules.faces for _ in range(face.copies(self.players)))
        for way, group in groupby(run, self._way_to_own_pile):
            events = list(group)
            kinds = Counter(card.split()[0] for event in events for card in event["cards"]) if way else {}
            if not way or len(kinds) < 2 or any(count != copies[kind] for kind, count in kinds.items()):
                yield from events
                continue
            fixed = [spoken(kind) for kind in kinds if not any(kind in picked for picked in picks)]
            which = listing(fixed + ["the chosen kinds"] * (len(fixed) < len(kinds)))
            facing = _FACING.get(self.rules.zones[way[1]].visible, "")
            sentence = f"Move the cards of {which} from {{}} to the {spoken(way[1])}, in a pile for each kind{facing}"
            yield {"type": "sort", "from": way[0], "sentence": sentence}

    def _way_to_own_pile(self, event: Event) -> tuple[str, str] | None:
        if event["type"] != "move" or event["to"] not in self.zones or event["from"] not in self.zones:
            return None
        name = self.zones[event["to"]]["name"]
        is_own = all(event["to"] == f"{name}[{card.split()[0]}]" for card in event["cards"])
        return (event["from"], name) if is_own else None

    def _holds_all(self, zone: str) -> bool:
        return not any(other["size"] for text, other in self.zones.items() if text != zone)

    def _role(self, pick: str) -> str | None:
        """The variable that always ends up with the player whom chance picks."""
        picks = [next((e["value"] for e in run if e["type"] == "pick" and e["name"] == pick), -1) for run in self.runs]
        for name, variable in self.rules.variables.items():
            if variable.type == t.PLAYER and picks == [values.get(name) for values in self.variables]:
                return spoken(name)
        return None

    def _folded(self, steps: list[_Step], general: Callable[[_Step], tuple[Hashable, int, _Step]]) -> list[_Step]:
        """Tells once the steps that come again for every seat, or for every zone of a row.

        `general` gives whom a step is for, how many such there are, and the step as it is told for all of them.
        """
        blocks = [list(block) for _, block in groupby(steps, lambda step: general(step)[0])]
        folded: list[_Step] = []
        at = 0
        while at < len(blocks):
            whom, count, _ = general(blocks[at][0])
            these = blocks[at : at + count]
            told = {tuple(general(step)[2] for step in block) for block in these}
            if whom is not None and len(told) == 1 and len({general(block[0])[0] for block in these}) == count:
                folded += told.pop()
                at += count
            else:
                folded += blocks[at]
                at += 1
        return folded

    def _for_each_seat(self, step: _Step) -> tuple[Hashable, int, _Step]:
        owners = {self.zones[zone]["owner"] for zone in step.zones if zone in self.zones} - {None}
        if len(owners) != 1:
            return None, 1, step
        [seat] = owners
        words = "\n".join(self._zone(zone, seat) for zone in step.zones).replace("their ", "each player's ", 1)
        return seat, self.players, replace(step, zones=tuple(words.split("\n")))

    def _for_each_key(self, step: _Step) -> tuple[Hashable, int, _Step]:
        last = step.zones[-1] if step.zones else ""
        if not last.endswith("]") or self.zones[last]["owner"] is not None:
            return None, 1, step
        name = self.zones[last]["name"]
        count = sum(zone["name"] == name for zone in self.zones.values())
        words = f"each of the {count} {spoken(name)}" if count > 1 else last
        return last, count, replace(step, zones=(*step.zones[:-1], words))

    def _zone(self, zone: str, seat: int = -1) -> str:
        if zone not in self.zones:
            return zone
        sentences, numbers, slot = self.compiled.sentences, self.compiled.naming.zones, self.zones[zone].get("slot")
        words = f"each slot of {sentences.grid(numbers[slot], seat)}" if slot else sentences.zone(numbers[zone], seat)
        owner = self.zones[zone]["owner"]
        return words if owner is None else words.replace(f"p{owner + 1}'s", f"player {owner + 1}'s", 1)

    def _cards(self, step: _Step) -> str:
        counted = f"{step.count} card{'s' * (step.count != 1)}"
        if not step.cards:
            return counted
        faces = [face for face in self.rules.faces if face.copies(self.players)]
        numbers = {face.text: number for number, face in enumerate(faces)}
        kinds = dict.fromkeys(faces[numbers[card]].kind for card in step.cards)
        if step.count > 1 and step.count == sum(face.copies(self.players) for face in faces if face.kind in kinds):
            words = f"all {counted} of {listing([spoken(kind) for kind in kinds])}"
        else:
            words = self.compiled.sentences.faces([numbers[card] for card in step.cards])
        return words if len(words) <= _LONGEST_NAMES else counted

    def _numbers(self) -> list[tuple[str, str]]:
        """Counters, such as lives and stakes, that begin above or below 0."""
        told = []
        for name, variable in self.rules.variables.items():
            texts = (
                [f"p{seat + 1}.{name}" for seat in variable.holders(self.players)] if variable.per_player else [name]
            )
            if variable.type == t.NUMBER and not (variable.modifies or (variable.quiet and variable.reset)):
                value, *others = {values.get(text) for values in self.variables for text in texts}
                if value and not others:
                    whose = "each team's " if variable.teams else "each player's " if variable.per_player else ""
                    told.append((f"Set {whose}“{spoken(name)}” to {value}", ""))
        return told


def _merged(steps: list[_Step]) -> list[_Step]:
    """Cards that go one way one after another go in one step."""
    merged = []
    for _, group in groupby(steps, lambda step: step.shape):
        alike = list(group)
        cards = [card for step in alike for card in step.cards] if all(step.cards for step in alike) else []
        merged.append(replace(alike[0], count=sum(step.count for step in alike), cards=tuple(sorted(cards))))
    return merged


def _with_certain_cards(runs: list[list[_Step]]) -> list[list[_Step]]:
    """A step names its cards only if every run has it with the same ones."""
    numbered = [list(_numbered(run, lambda step: step.shape)) for run in runs]
    certain = set.intersection(*map(set, numbered))
    return [[step if (step, n) in certain else replace(step, cards=()) for step, n in run] for run in numbered]


def _numbered(items: Iterable[T], key: Callable[[T], Hashable]) -> Iterator[tuple[T, int]]:
    """Each item, and how many with its key there have been."""
    seen: Counter[Hashable] = Counter()
    for item in items:
        seen[key(item)] += 1
        yield item, seen[key(item)]
