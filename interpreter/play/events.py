"""Turns a witness's records into events: what one observer perceived, as plain data with a sentence."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from interpreter.play.deeds import Value, bare, deed, role, state, verb_for
from interpreter.play.hints import in_words
from interpreter.play.naming import seat_name
from interpreter.play.sentences import is_plural, listing, spoken, with_s
from interpreter.play.values import Glimpse
from interpreter.play.verdicts import verdict
from interpreter.play.witness import Record

if TYPE_CHECKING:
    from interpreter.play.compiled import Compiled

Event = dict[str, Any]
_Place = tuple[int, int] | None  # the zone and position of a card that is pointed at


def _is_reserve(zone: x.Store) -> bool:
    return isinstance(zone, x.Zone) and zone.is_reserve


class Teller:
    """Tells records to one observer: a seat, or the spectator, who comes after the last seat."""

    def __init__(self, compiled: Compiled, observer: int) -> None:
        self.observer, self.together = observer, compiled.together
        self.program, self.layout = compiled.program, compiled.layout
        self.naming, self.words, self.has_backs = compiled.naming, compiled.sentences, compiled.layout.has_backs

    def event(self, record: Record, index: int) -> Event:
        type, _, minor, *details = record
        sentence, player, data = getattr(self, f"_{type}")(*details)
        return {
            "index": index,
            "type": type,
            "player": player if player >= 0 else None,
            **data,
            "minor": minor,
            "sentence": sentence,
        }

    def _faces(self, glimpses: Sequence[Glimpse]) -> list[int | None]:
        return [glimpse.face_for(self.observer) for glimpse in glimpses]

    def _plain(self, type: t.Type, value: Any) -> Any:
        if type.item:
            return [self._plain(type.item, item) for item in value]
        if isinstance(value, Glimpse):
            face = value.face_for(self.observer)
            return None if face is None else self.naming.face_texts[face]
        return self.naming.plain(type, value)

    def _seats(self, mask: int) -> list[int]:
        return [player for player in range(self.layout.players) if mask >> player & 1]

    def _transfer(self, source: int, to: int, glimpses: Sequence[Glimpse], under: int) -> Event:
        zones = self.naming.whole_texts
        data = {"from": zones[source], "to": zones[to], "cards": self._plain(t.CARDS, glimpses), "under": bool(under)}
        return data | self._backs(glimpses) | self._facing(to)

    def _facing(self, part: int) -> Event:
        return {"face_up": self.layout.whole[part] != part} if self.layout.has_facing[part] else {}

    def _way(self, part: int) -> str:
        """For cards that do not arrive as their zone has it."""
        store, way = self.layout.zones[part].store, "down" if self.layout.whole[part] == part else "up"
        return f" face {way}" if isinstance(store, x.Zone) and store.facing not in (None, way) else ""

    def _backs(self, glimpses: Sequence[Glimpse]) -> Event:
        return {"backs": [self.layout.faces[glimpse.face].back for glimpse in glimpses]} if self.has_backs else {}

    def _move(
        self,
        actor: int,
        source: int,
        to: int,
        glimpses: Sequence[Glimpse],
        under: int,
        positions: Sequence[int],
        told: int,
        order: Sequence[int],
        placed: tuple[int, int] | None,
        lot: Sequence[Glimpse],
    ) -> tuple[str, int, Event]:
        cards = self.words.faces(self._faces(lot or glimpses))

        def zone(number: int, subject: int = -1) -> str:
            return (self.words.grid if lot and number == source else self.words.zone)(number, subject)

        giver, taker = self.layout.zones[source].owner, self.layout.zones[to].owner
        onto = f"under {zone(to, giver)}" if under else self.words.into(to, giver)
        if _is_reserve(self.layout.zones[to].store):
            sentence = f"{cards} {'is' if len(lot or glimpses) == 1 else 'are'} destroyed"
        elif _is_reserve(self.layout.zones[source].store):
            sentence = f"{seat_name(taker)} gets {cards}" if taker >= 0 else f"{zone(to)} gets {cards}"
        elif self.layout.zones[to].grid and max(actor, taker) >= 0:
            subject = actor if actor >= 0 else taker
            sentence = f"{seat_name(subject)} puts {cards} {'under' if under else 'in'} {zone(to, subject)}"
        elif self.layout.zones[to].store.teams or self.layout.zones[source].store.teams:
            if actor >= 0 and all(owner < 0 or self.layout.team(owner) >> actor & 1 for owner in (giver, taker)):
                onto = f"under {zone(to, actor)}" if under else self.words.into(to, actor)
                sentence = f"{seat_name(actor)} puts {cards} {onto}"
            else:
                sentence = (
                    f"{cards} {'goes' if len(lot or glimpses) == 1 else 'go'} {'under' if under else 'to'} {zone(to)}"
                )
        elif taker >= 0 and taker != giver and (giver < 0 or taker == actor):
            sentence = f"{seat_name(taker)} takes {cards} from {zone(source, taker)}"
        elif giver != taker >= 0 and self.layout.zones[source].store is self.layout.zones[to].store and not under:
            sentence = f"{seat_name(giver)} passes {cards} to {seat_name(taker)}"
        elif giver >= 0 and taker in (-1, giver) and not under and (verb := self._verb_for(to)):
            sentence = f"{seat_name(giver)} {with_s(verb)} {cards}"
        elif giver >= 0:
            sentence = f"{seat_name(giver)} puts {cards} {onto}"
        else:
            way = onto if under else f"to {zone(to)}"
            sentence = f"{cards} {'goes' if len(lot or glimpses) == 1 else 'go'} from {zone(source)} {way}"
        data = self._transfer(source, to, glimpses, under)
        data["positions"] = list(positions) if told >> self.observer & 1 else []
        if placed and not placed[1] >> self.observer & 1:
            sentence, data["position"] = f"{sentence}, at a secret place", None
        elif placed and placed[0]:
            sentence, data["position"] = f"{sentence}, as card {placed[0] + 1}", placed[0]
        return sentence + self._way(to), actor, data | ({"order": list(order)} if order else {})

    def _verb_for(self, zone: int) -> str | None:
        cell = self.layout.zones[zone]
        return verb_for(cell.store) if cell.key < 0 else None

    def _deal(
        self,
        actor: int,
        source: int,
        to: int,
        glimpses: Sequence[Glimpse],
        order: Sequence[int],
        lot: Sequence[Glimpse],
    ) -> tuple[str, int, Event]:
        cards, taker = self.words.faces(self._faces(glimpses)), self.layout.zones[to].owner
        if lot:
            sentence = f"{self.words.grid(to)} gets {self.words.faces(self._faces(lot))}"
        elif taker >= 0 and not (self.layout.zones[to].grid or self.layout.zones[to].store.teams):
            sentence = f"{seat_name(taker)} {'draws' if taker == actor else 'is dealt'} {cards}"
        else:
            sentence = f"{self.words.zone(to)} gets {cards}"
        return sentence + self._way(to), actor, self._transfer(source, to, glimpses, False) | {"order": list(order)}

    def _gather(self, zone: int) -> tuple[str, int, Event]:
        data = {"to": self.naming.whole_texts[zone], **self._facing(zone)}
        return f"all cards go to {self.words.zone(zone)}{self._way(zone)}", -1, data

    def _flip(self, actor: int, part: int, position: int, glimpse: Glimpse) -> tuple[str, int, Event]:
        data = {**self._place((part, position)), "card": self._plain(t.CARD, glimpse), **self._facing(part)}
        subject = actor if actor >= 0 else self.layout.zones[part].owner
        card, way = self.words.faces(self._faces([glimpse])), "up" if data["face_up"] else "down"
        where = self.words.into(part, subject)
        if subject < 0:
            return f"{card} is turned {way} {where}", actor, data
        return f"{seat_name(subject)} turns {way} {card} {where}", actor, data

    def _hint(
        self, actor: int, zone: int, audience: int, faces: Sequence[int], answers: Sequence[tuple[int, bool]], size: int
    ) -> tuple[str, int, Event]:
        seats, where = self._seats(audience), self.words.zone(zone, actor)
        data: Event = {"zone": self.naming.whole_texts[zone], "to": seats, "count": len(answers)}
        hearers = (
            "everyone" if audience == self.layout.everyone else listing([*map(seat_name, seats)]) if seats else "nobody"
        )
        telling = (
            f"{seat_name(actor)} tells {hearers}"
            if actor >= 0
            else f"{hearers} {'are' if ' ' in hearers else 'is'} told"
        )
        if not audience >> self.observer & 1:
            return f"{telling} something about {where}", actor, data | {"faces": None, "matching": None, "others": None}
        matching, others = ([position for position, answer in answers if answer == wanted] for wanted in (True, False))
        data |= {"faces": [self.naming.face_texts[face] for face in faces], "matching": matching, "others": others}

        def cards(positions: Sequence[int]) -> str:
            return f"card{'s' * (len(positions) > 1)} {listing([str(position + 1) for position in positions])}"

        which = cards(matching) if matching else "no card"
        if len(answers) < size:
            which = f"{which if matching else 'none'} of {cards([position for position, _ in answers])}"
        verb = "are" if matching[1:] else "is"
        return f"{telling} that {which} of {where} {verb} {in_words(self.naming, faces)}", actor, data

    def _shuffle(self, zone: int, glimpses: Sequence[Glimpse]) -> tuple[str, int, Event]:
        data: Event = {"zone": self.naming.whole_texts[zone]}
        if self.layout.seen_by[zone] >> self.observer & 1:
            data["cards"] = self._plain(t.CARDS, glimpses)
        return f"{self.words.zone(zone)} is shuffled", -1, data | self._backs(glimpses)

    def _top(self, zone: int, face: int) -> tuple[str, int, Event]:
        data = {"zone": self.naming.whole_texts[zone], "card": self.naming.face_texts[face]}
        return f"{self.words.zone(zone)} now shows {self.words.faces([face])}", -1, data

    def _showing(self, zone: int, audience: int, glimpses: Sequence[Glimpse], positions: Sequence[int]) -> Event:
        data = {
            "zone": self.naming.whole_texts[zone],
            "to": self._seats(audience),
            "cards": self._plain(t.CARDS, glimpses),
        }
        return data | {"positions": list(positions) if glimpses[0].face_for(self.observer) is not None else []}

    def _reveal(
        self, zone: int, audience: int, glimpses: Sequence[Glimpse], positions: Sequence[int]
    ) -> tuple[str, int, Event]:
        cards, owner = self.words.faces(self._faces(glimpses)), self.layout.zones[zone].owner
        to = "" if audience == self.layout.everyone else " to " + listing([*map(seat_name, self._seats(audience))])
        shower = seat_name(owner) if owner >= 0 else self.words.zone(zone)
        return f"{shower} shows {cards}{to}", owner, self._showing(zone, audience, glimpses, positions)

    def _look(
        self, zone: int, audience: int, glimpses: Sequence[Glimpse], positions: Sequence[int]
    ) -> tuple[str, int, Event]:
        player = self._seats(audience)[0]
        sentence = (
            f"{seat_name(player)} sees {self.words.faces(self._faces(glimpses))} in {self.words.zone(zone, player)}"
        )
        return sentence, player, self._showing(zone, audience, glimpses, positions)

    def _name(self, step: s.Pick | s.Offer, name: str) -> str | None:
        return name if self.layout.rules.secrecy.is_named(step) else None

    def _pointed(self, player: int, place: tuple[int, int]) -> str:
        if self.layout.zones[place[0]].grid and not place[1]:
            return f"the card {self.words.into(place[0], player)}"
        return f"card {place[1] + 1} of {self.words.zone(place[0], player)}"

    def _place(self, place: tuple[int, int]) -> Event:
        return {"zone": self.naming.whole_texts[place[0]], "position": place[1]}

    def _places(self, places: Sequence[_Place], blind: Sequence[_Place]) -> Event:
        found = [place for place in blind if place]
        zones = [self.naming.whole_texts[zone] for zone, _ in found]
        data: Event = {"positions": [position for _, position in found], "zones": zones} if found else {}
        return data | ({"places": [place and self._place(place) for place in places]} if places != blind else {})

    def _pick(
        self,
        pick: int,
        player: int,
        knowers: int,
        values: Sequence[Any],
        places: Sequence[_Place],
        moves: Sequence[str],
        said: Sequence[Any] | None,
    ) -> tuple[str, int, Event]:
        step = self.program.picks[pick]
        assert isinstance(step, s.Pick)
        local, by_chance = step.result.local, isinstance(step, s.Random)
        subject = "chance picks" if by_chance else f"{seat_name(player)} chooses"
        data: Event = {"name": self._name(step, local.name), "chance": by_chance}
        if not knowers >> self.observer & 1:
            return f"{subject} in secret", player, data | {"value": None, "secret": True}
        data |= self._own(player, moves)
        value = values if local.type.is_list else values[0]
        what = self.words.value(local.type, value, self.observer)
        blind = tuple(place if local.blind else None for place in places)
        if any(blind):
            what = listing([self._pointed(player, place) for place in blind if place])
        purpose = role(local) if self.layout.rules.secrecy.is_followed(step) and values else ""
        sentence = self._told(step.say, said) or f"{subject} {what}{purpose}"
        return (
            sentence,
            player,
            data | self._places(places, blind) | {"value": self._plain(local.type, value), "secret": local.secret},
        )

    def _own(self, player: int, moves: Sequence[str]) -> Event:
        return {"moves": list(moves)} if moves and player == self.observer else {}

    def _told(self, say: x.Template | None, said: Sequence[Any] | None) -> str | None:
        return None if say is None or said is None else self.words.filled(say, said, self.observer)

    def _action(
        self,
        pick: int,
        player: int,
        _: int,
        values: Sequence[Any],
        places: Sequence[_Place],
        moves: Sequence[str],
        said: Sequence[Any] | None,
    ) -> tuple[str, int, Event]:
        action = self.program.picks[pick]
        assert isinstance(action, s.Action)
        typed = [(local.type, value) for local, value in zip(action.arguments, values, strict=True)]
        blind = tuple(place if local.blind else None for local, place in zip(action.arguments, places, strict=True))
        each = [
            self._pointed(player, place) if place else self.words.value(*value, self.observer)
            for value, place in zip(typed, blind, strict=True)
        ]
        for at, (type, value) in enumerate(typed):
            if type == t.ZONE and value >= 0 and self.layout.zones[value].grid:
                each[at] = self.words.zone(value, player)
        types = [type for type, _ in typed]
        named = list(map(Value, types, each))
        if set(types) == {t.CARD} and not any(blind) and not bare(action.name, types)[1]:
            named = [Value(t.CARD, self.words.value(t.CARDS, values, self.observer))]
        sentence = self._told(action.say, said) or f"{seat_name(player)} {deed(action.name, named, types)}"
        data = {"action": action.name, "arguments": [self._plain(*value) for value in typed]}
        return sentence, player, data | self._places(places, blind) | self._own(player, moves)

    def _done(self, site: int, player: int) -> tuple[str, int, Event]:
        step = self.program.sites[site].step
        assert isinstance(step, s.Offer)
        return f"{seat_name(player)} is done", player, {"menu": self._name(step, step.menu.name)}

    def _say(self, sentence: int, player: int, said: Sequence[Any]) -> tuple[str, int, Event]:
        return self.words.filled(self.program.sentences[sentence].text, said, self.observer), player, {}

    def _set(self, cell: int, value: Any) -> tuple[str, int, Event]:
        described = self.layout.variable_cells[cell]
        assert isinstance(described.store, x.Variable)
        type, owner = described.store.type, described.owner
        name = spoken(described.store.name) + (f" ({spoken(described.key_text)})" if described.key >= 0 else "")
        if described.store.modifies:
            sentence = self.words.modified(seat_name(owner) if owner >= 0 else "", described.store, value)
        elif type == t.FLAG and owner >= 0:
            sentence = f"{seat_name(owner)} {state(name, bool(value))}"
        else:
            whose = f"{self.words.whose(described)} " if owner >= 0 else ""
            sentence = (
                f"{whose}{name} {'are' if is_plural(name) else 'is'} now {self.words.value(type, value, self.observer)}"
            )
        return sentence, owner, {"variable": described.text, "value": self._plain(type, value)}

    def _change(self, number: int, face: int, place: tuple[int, int], held: Any) -> tuple[str, int, Event]:
        variable, owner = list(self.layout.card_variables)[number], self.layout.zones[place[0]].owner
        card, name = self.words.lying(face, place[0]), spoken(variable.name)
        value = self._place(held[1]) | {"card": self.naming.face_texts[held[0]]} if isinstance(held, tuple) else None
        if variable.modifies:
            sentence = self.words.modified(card, variable, held)
        elif variable.type == t.FLAG:
            sentence = f"{card} {state(name, bool(held))}"
        else:
            words = self.words.lying(held[0], held[1][0]) if value else self.words.value(variable.type, held, -1)
            sentence = (
                f"{card} now has {words} {name}"
                if variable.type == t.NUMBER
                else f"the {name} of {card} is now {words}"
            )
        data = {"card": self.naming.face_texts[face], **self._place(place), "variable": variable.name}
        return sentence, owner, data | {"value": value or self.naming.plain(variable.type, held)}

    def _setup(self) -> tuple[str, int, Event]:
        return "the game is set up", -1, {}

    def _turn(self, player: int) -> tuple[str, int, Event]:
        return f"it is {seat_name(player)}'s turn", player, {}

    def _round(self, mark: int, number: int) -> tuple[str, int, Event]:
        name = self.program.marks[mark].procedure.name
        return f"{spoken(name)} {number} begins", -1, {"phase": name, "number": number}

    def _over(self, mask: int) -> tuple[str, int, Event]:
        winners = self._seats(mask)
        data = {"winners": winners} | ({"together": True} if self.together else {})
        return verdict(self.layout.rules, self.layout.players, winners), -1, data

    def _garbled(self, line: int | None) -> tuple[str, int, Event]:
        where = f": see line {line} of the rules" if line else ""
        return f"(a sentence could not be worked out{where})", -1, {"line": line}


def tell(compiled: Compiled, log: Sequence[Record], count: int, observer: int, since: int, first: int) -> list[Event]:
    """Events from `since` on, of the `count` that an observer perceives in a log whose first is numbered `first`."""
    teller, events, index = Teller(compiled, observer), [], first + count
    for record in reversed(log):
        if index <= since:
            break
        if record[1] >> observer & 1:
            index -= 1
            events.append(teller.event(record, index))
    return events[::-1]


def tell_openly(compiled: Compiled, log: Sequence[Record], first: int) -> list[Event]:
    """The records from `first` on, told with every card face up. For no player's eyes."""
    teller, events = Teller(compiled, 0), []
    for index, record in enumerate(log[first:], first):
        type, audience, minor, *details = _face_up(record)
        if type == "pick":
            details[2] = compiled.layout.everyone
        elif type == "hint" and not details[2] & 1:
            teller_of_hint = Teller(compiled, max(0, int(details[2]).bit_length() - 1))
            events.append(teller_of_hint.event(record, index))
            continue
        elif type == "move" and details[-2]:
            details[-2] = (details[-2][0], compiled.layout.everyone)
        # With everything in sight, a look shows nothing new.
        events.append(teller.event((type, audience, minor or type == "look", *details), index))
    return events


def _face_up(value: Any) -> Any:
    if isinstance(value, Glimpse):
        return Glimpse(value.face, 1)
    return tuple(map(_face_up, value)) if isinstance(value, tuple) else value
