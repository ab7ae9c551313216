"""What one person at the table perceives, worked out from `visible` alone.

It shares no code with the engine's knowledge, views or events, and it forgets nothing. Two games that leave an
onlooker with the same perceptions are games that the player cannot tell apart.
"""

from dsl.model import steps as s
from dsl.model import types as t
from interpreter.chance import stream
from interpreter.kernel.picks import locals_of
from interpreter.lowering.program import Selection, Showing


class Onlooker:
    narrates = records = True
    deduces = tallies = False

    def __init__(self, compiled, viewer, seed, chance=()):
        """`viewer` is a seat, or None for a spectator."""
        self.compiled, self.viewer, self.layout = compiled, viewer, compiled.layout
        self.bit = 1 << (compiled.players if viewer is None else viewer)
        self.machine = compiled.before_play.copy()
        self.machine.random, self.machine.script = stream(seed, 0), compiled.scripts.read(list(chance))
        self.texts = [compiled.naming.face_texts[face] for face in self.layout.face_of]
        self.backs = [self.layout.face(card).back for card in range(self.layout.cards)]
        self.in_sight = [self._may_see(zone) for zone in self.layout.zones]
        self.perceived = []  # during the last move
        self.chance = []  # every outcome so far, in the form that `Game.start` takes
        self.unseen = {}  # for each card not seen since it was shuffled: that outcome's number, and its place in it
        self.faces_seen = set()  # of the cards that had been seen at some time during the last move
        self._touched, self._hears = (), False
        compiled.engine.run(self.machine, 0, self)
        self._settle()

    def after(self, player, pick):
        """The onlooker of the game one move on."""
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        other.machine, other.chance, other.unseen = self.machine.copy(), self.chance[:], dict(self.unseen)
        other.perceived, other.faces_seen = [("answers", player)], self.faces_known()
        self.compiled.engine.answer(other.machine, player, pick, other)
        other._settle()
        return other

    def faces_known(self):
        return {text for card, text in enumerate(self.texts) if card not in self.unseen}

    def _settle(self):
        cells, layout = self.machine.cells, self.layout
        self.faces_seen |= self.faces_known()
        self.perceived.append((cells[layout.site.base], cells[layout.waiting.base]))
        self.perceived.append([cells[layout.winners.base], *cells[layout.scores.base :][: layout.players]])

    def _may_see(self, cell):
        return self._allowed(cell.store.visible, cell)

    def _allowed(self, visible, cell):
        teams = (self.layout.rules.teams or {}).get(self.layout.players)
        ours = bool(teams) and self.viewer is not None and cell.owner >= 0 and teams[cell.owner] == teams[self.viewer]
        mine = ours if cell.store.teams else cell.owner == self.viewer
        return {"all": True, "owner": mine, "team": ours, "others": self.viewer is not None and not mine}.get(visible)

    def _see(self, card):
        self.unseen.pop(card, None)
        self.faces_seen.add(self.texts[card])
        return self.texts[card]

    def _look_at(self, zone):
        cards = self.machine.zones[zone]
        showing = cards if self.in_sight[zone] else cards[-1:] * (self.layout.zones[zone].store.visible == "top")
        backs = [self.backs[card] for card in cards] if any(self.backs) else len(cards)
        self.perceived.append((zone, backs, [self._see(card) for card in showing]))

    def _place(self, card, how):
        """The card's zone, and its place there if it was pointed at or lies in sight."""
        zone = self.machine.where[card]
        told = how == Selection.BY_POSITION or self.in_sight[zone] or self.layout.zones[zone].store.facing
        return zone, self.machine.zones[zone].index(card) if told else None

    def _glimpse(self, type, value, how=Selection.UNSEEN):
        if type.item:
            return [self._glimpse(type.item, item, how) for item in value]
        if type != t.CARD or value < 0:
            return value
        zone, place = self._place(value, how)
        on_top = self.layout.zones[zone].store.visible == "top" and self.machine.zones[zone][-1] == value
        return self.texts[value] if self.in_sight[zone] or on_top else None, place

    def moving(self, cards, to, how, pick, share, under, actor):
        self.perceived.append(("move", [self._place(card, how) for card in cards], to, pick, share, under, actor))
        self._touched = sorted({to, *(self.machine.where[card] for card in cards)})

    def placing(self, depth, position, audience):
        self.perceived.append(("place", position if audience & self.bit else None))

    def hinted(self, cards, matching, audience, actor):
        passing = [self.texts[card] for card in matching]
        answers = [(self._place(card, Selection.BY_POSITION), self.texts[card] in passing) for card in cards]
        self.perceived.append(("hint", audience, actor, (passing, answers) if audience & self.bit else len(cards)))

    def moved(self):
        for zone in self._touched:
            self._look_at(zone)

    def shuffled(self, zone):
        cards = self.machine.zones[zone][::-1]
        self.unseen |= {card: (len(self.chance), place) for place, card in enumerate(cards)}
        self.chance.append({self.layout.zones[zone].text: [self.texts[card] for card in cards]})
        self._look_at(zone)

    def shown(self, cards, audience, how, pick, share, why):
        if audience & self.bit:
            # A hand that is shown is fanned out in no particular order, unless its owner cannot look at it.
            facing = [self.layout.zones[self.machine.where[card]].store.visible for card in cards]
            hows = [
                {"owner": Selection.UNSEEN, "others": Selection.BY_POSITION}.get(visible, how) for visible in facing
            ]
            shown = list(zip(map(self._place, cards, hows), map(self._see, cards), strict=True))
            self.perceived.append(shown if pick >= 0 else sorted(shown))  # picks keep their order
        elif why == Showing.REVEALED:
            self.perceived.append((audience, sorted(self.machine.where[card] for card in cards)))

    def picked(self, pick, player, values):
        picker = self.compiled.program.picks[pick]
        names = locals_of(picker) if isinstance(picker, s.Action) else locals_of(picker) * len(values)
        for local, value in zip(names, values, strict=True) if isinstance(picker, s.Random) else ():
            self.chance.append({local.name: self.compiled.naming.text(local.type.item or local.type, value)})
        self.perceived.append(("pick", pick, player))
        own = not isinstance(picker, s.Random) and player == self.viewer
        for local, value in zip(names, values, strict=True):
            if own or not local.secret:
                how = Selection.BY_POSITION if local.blind else Selection.UNSEEN
                self.perceived.append(self._glimpse(local.type.item or local.type, value, how))

    def saying(self, sentence, audience):
        self._hears = bool(audience & self.bit)
        self._hear("say", sentence)

    def _hear(self, *words):
        if self._hears:
            self.perceived.append(words)

    def part(self, number, pick, share, values):
        part = self.compiled.program.parts[number]
        how = Selection.BY_POSITION if part.is_placed else Selection.UNSEEN
        self._hear(pick, share, [self._glimpse(part.type.item or part.type, value, how) for value in values])

    def said(self, player):
        self._hear("said", player)

    def setting(self, cell, values):
        variable = self.layout.variable_cells[cell]
        if self._may_see(variable):
            type = variable.store.type
            self.perceived.append((cell, [self.compiled.naming.plain(type.item or type, value) for value in values]))

    def marking(self, variable, card, value):
        declared, zone = list(self.layout.card_variables)[variable], self.machine.where[card]
        if self.in_sight[zone] and self._allowed(declared.visible, self.layout.zones[zone]):
            place = self._place(card, Selection.UNSEEN)
            self.perceived.append(("mark", variable, place, self._glimpse(declared.type, value)))

    def declined(self, site, player):
        self.perceived.append(("done", site, player))

    def turned(self, player):
        self.perceived.append(("turn", player))

    def _unnoticed(self, *_):
        pass

    naming = pointing = drawing = passed = dealing = dealt = garbled = _unnoticed
