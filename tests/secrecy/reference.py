"""A second interpreter of the rules, which lists what each seat would perceive at a real table.

It is generous, so that whatever it withholds is plainly secret:

- Everyone sees who acts, whose turn it is, who is being asked, and each card go from zone to zone, one at a time.
- A card taken by position is seen to leave from that position. One picked by face or by chance out of a zone that the
  seat cannot see is not.
- Which pick a later step moves or shows is seen, but not that two picks fell on the same card.
- A private `say` and a secret pick's sentence reach only their audience, even if they cannot be worked out.
- Blind options are a set of positions.
- Which step or branch is running is not seen, only what it does.
"""

from dsl.model import steps as s
from dsl.model import types as t
from tests.secrecy.expressions import ME, NONE, Card, Position, RuleFailed, mentions, present


class Disagreement(Exception):
    """The engine's history is not one that the rules allow, as they are read here."""


class _End(Exception):
    pass


class _Win(Exception):
    pass


def _is_called(procedure, name):
    return procedure.name == name and procedure.role in ("phase", "effect")


class Table(Position):
    """Plays one history. `perceived` holds a list for each seat."""

    def __init__(self, rules, players, draws):
        super().__init__(rules, players)
        self.seats = range(players)
        self.perceived = [[] for _ in self.seats]
        self.asked = {}  # for each waiting seat, its prompt and its options
        self._draws, self._picks, self._queue, self._in_trigger = iter(draws), 0, [], False
        self._sees = [[cell.shows(seat) for cell in self.cells] for seat in self.seats]
        self._texts = [face.text for face in self.faces]
        loops = [step for step in rules.procedures[0].steps if type(step) is s.Repeat]
        self._rounds = {step.procedure for loop in loops for step in loop.body if isinstance(step, s.Run)}
        self._game = self._play()
        self.answer(None)

    def answer(self, move):
        try:
            self._game.send(move)
        except StopIteration:
            self.asked = {}
        except RuleFailed:
            raise Disagreement("a rule fails in the reference interpreter alone") from None
        for seat in self.seats:
            question = ("asked", tuple(sorted(self.asked)), self.asked.get(seat))
            if self.perceived[seat][-1:] != [question]:
                self.perceived[seat].append(question)

    def _play(self):
        try:
            yield from self._call(self.rules.procedures[0], NONE, ())
        except _Win:
            return

    def _draw(self, limit):
        drawn, outcome = next(self._draws, (None, None))
        if drawn != limit:
            raise Disagreement(f"chance has {limit} outcomes here, but the engine drew among {drawn}")
        return outcome

    # What is perceived

    def _tell(self, what, seats=None):
        for seat in self.seats if seats is None else seats:
            self.perceived[seat].append(what(seat) if callable(what) else what)

    def _in_sight(self, card, seat):
        zone = self.where[card]
        return self._sees[seat][zone] or (self.cells[zone].store.visible == "top" and self.zones[zone][0] == card)

    def _looks(self, zone, seat):
        faces = (self._texts[c] if self._in_sight(c, seat) else self.faces[c].back for c in self.zones[zone])
        return self.cells[zone].text, tuple(faces)

    def _card(self, card, seat, shown=False, handled=True):
        """A card that is pointed at or, if not `handled`, only spoken of."""
        zone, in_sight = self.where[card], self._in_sight(card, seat)
        held_outwards = shown and self.cells[zone].store.visible == "others"
        placed = card.by_position or held_outwards or (handled and self._sees[seat][zone])
        return (
            self._texts[card] if shown or in_sight else "a card",
            self.cells[zone].text if handled or placed else "",
            self.zones[zone].index(card) if placed else NONE,
            card.pick or (),
        )

    def _value(self, type, value, seat, **how):
        if type.item:
            return tuple(self._value(type.item, item, seat, **how) for item in value)
        return self._card(value, seat, **how) if isinstance(value, Card) else self.text(type, value)

    def text(self, type, value):
        if type.may_be_none and value == NONE:
            return "none"
        if type.values:
            return type.values.values[value]
        match type.sort:
            case "card":
                return self._texts[value]
            case "zone":
                return self.cells[value].text
            case "player":
                return f"p{value + 1}"
            case "flag":
                return "true" if value else "false"
        return str(value)

    def _sentence(self, template, names, seat):
        if template is None:
            return None
        try:
            return tuple(
                part if isinstance(part, str) else self._value(part.type, self.value(part, names), seat, handled=False)
                for part in template.parts
            )
        except RuleFailed:
            return "garbled"

    def _prompt(self, step, name, names):
        sentence = self._sentence(step.prompt, names, names[ME])
        return name if sentence in (None, "garbled") else sentence

    def _shown(self, cards, seat, shown=True):
        return tuple(sorted(self._card(card, seat, shown) for card in cards))

    def _option(self, local, type, value, seat):
        if not isinstance(value, Card):
            return (self.text(type, value),)
        zone = self.where[value]
        name = f"card {self.zones[zone].index(value) + 1}" if local.blind else self._texts[value]
        return name, f"{name} in {self.cells[zone].text}"

    # Procedures and triggers

    def _call(self, procedure, me, arguments):
        name, ending = procedure.name, None
        around = {"phase": ("starts", "ends"), "action": (None, "taken")}.get(procedure.role, (None, None))
        if procedure in self._rounds:
            self._tell(("round", name))
        for number, value in self.variables.items():
            store = self.cells[number].store
            if procedure.role == "phase" and store.reset == name and value != store.start[self.players]:
                self._set(number, store.start[self.players], "reset")
        try:
            self._fire(around[0], name, me)
            yield from self._triggers()
            yield from self._steps(procedure.steps, {ME: me, **dict(zip(procedure.parameters, arguments, strict=True))})
        except _End as end:
            ending = None if _is_called(procedure, end.args[0]) else end
        try:
            self._fire(around[1], name, me)
            yield from self._triggers()
        except _End as end:
            ending = ending if _is_called(procedure, end.args[0]) else end
        if ending:
            raise ending

    def _fire(self, event, subject, me, *card):
        self._queue += [
            (each.body, me, card) for each in self.rules.triggers if (each.event, each.subject) == (event, subject)
        ]

    def _triggers(self):
        if self._in_trigger:
            return
        self._in_trigger, ending = True, None
        while self._queue:
            try:
                yield from self._call(*self._queue.pop(0))
            except _End as end:
                ending = ending or end
        self._in_trigger = False
        if ending:
            raise ending

    # Steps. Those that can ask a player are generators.

    def _steps(self, steps, names):
        names = dict(names)
        for step in steps:
            yield from getattr(self, "_do_" + type(step).__name__.lower())(step, names) or ()

    def _actor(self, expr, names):
        return present(self.value(expr, names)) if expr else names[ME]

    def _seats(self, expr, names):
        return sorted(set(self.value(expr, names)) - {NONE}) if expr else list(self.seats)

    def _carry(self, card, to, under, me):
        source = self.where[present(card)]
        leaving = [self._card(card, seat) for seat in self.seats]
        self.zones[source].remove(card)
        self.zones[to].insert(len(self.zones[to]) if under else 0, int(card))
        self.where[card] = to
        self._tell(lambda seat: (me, leaving[seat], under, self._looks(source, seat), self._looks(to, seat)))
        for event, zone in (("leaves", source), ("enters", to)) if source != to else ():
            cell = self.cells[zone]
            self._fire(event, cell.store.name, cell.owner if cell.owner >= 0 else me, Card(card, True, card.pick))

    def _do_move(self, step, names):
        cards, to = self.value(step.cards, names), present(self.value(step.to, names))
        if cards:
            # The cards are singled out, and those in sight seen, before the first of them moves.
            self._tell(lambda seat: ("move", tuple(self._card(present(card), seat) for card in cards)))
        for card in cards:
            self._carry(card, to, step.under, names[ME])
        return self._triggers()

    def _do_deal(self, step, names):
        count, pile = self.value(step.count, names), self.zones[present(self.value(step.source, names))]
        targets = self.value(step.targets, names) * min(count, len(pile))
        if targets:
            self._tell("deal")
        for to in targets:
            if pile:
                self._carry(Card(pile[0], True), present(to), False, names[ME])
        return self._triggers()

    def _do_shuffle(self, step, names):
        for zone in self.value(step.zones, names):
            cards = self.zones[present(zone)]
            for at in range(len(cards) - 1):
                other = len(cards) - 1 - self._draw(len(cards) - at)
                cards[at], cards[other] = cards[other], cards[at]
            self._tell(lambda seat, zone=zone: ("shuffle", self._looks(zone, seat)))

    def _do_reveal(self, step, names):
        cards, audience = self._candidates(step.cards, names), self._seats(step.to, names)
        if cards:
            to = tuple(audience) if step.to else "all"
            self._tell(lambda seat: ("reveal", to, self._shown(cards, seat, seat in audience)))

    def _set(self, number, value, verb):
        cell, self.variables[number] = self.cells[number], value
        seers = [seat for seat in self.seats if self._sees[seat][number]]
        self._tell(lambda seat: (verb, cell.text, self._value(cell.store.type, value, seat, shown=True)), seers)

    def _do_set(self, step, names):
        self._set(self.place(step.target, names), self.value(step.value, names), "set")

    def _do_let(self, step, names):
        names[step.local] = self.value(step.value, names)

    def _do_run(self, step, names):
        return self._call(
            step.procedure, self._actor(step.player, names), [self.value(a, names) for a in step.arguments]
        )

    def _do_runeffect(self, step, names):
        card, me = present(self.value(step.card, names)), self._actor(step.player, names)
        effect = self.faces[card].effects.get(step.attribute.name)
        return effect and self._call(effect, me, [card])

    def _do_group(self, step, names):
        return self._steps(step.steps, names)

    def _do_end(self, step, names):
        raise _End(step.name)

    def _do_win(self, step, names):
        raise _Win

    def _do_say(self, step, names):
        try:
            audience = self._seats(step.to, names)
        except RuleFailed:
            return self._tell("garbled")
        return self._tell(lambda seat: ("say", names[ME], self._sentence(step.text, names, seat)), audience)

    def _do_if(self, step, names):
        return self._steps(step.then if self.value(step.condition, names) else step.otherwise, names)

    def _do_repeat(self, step, names):
        turns, passed_over = isinstance(step, s.Turns), 0
        left = self.value(step.times, names) if step.times else float("inf")
        names = {**names, ME: max(0, self._actor(step.first, names))} if turns else names
        while left > 0 and (not step.while_ or self.value(step.while_, names)):
            if turns and step.where and not self.value(step.where, names):
                passed_over += 1
                if passed_over == self.players:
                    present(0 if step.times else NONE)
                    return
            else:
                left, passed_over = left - 1, 0
                if turns:
                    self._tell(("turn", names[ME]))
                yield from self._steps(step.body, names)
                if step.until and self.value(step.until, names):
                    return
            if turns:
                names[ME] = (names[ME] + 1) % self.players

    _do_turns = _do_repeat

    def _do_for(self, step, names):
        for item in self.value(step.source, names):
            yield from self._steps(step.body, {**names, step.local or ME: item if step.local else present(item)})

    # Picks

    def _candidates(self, source, names):
        items = self.value(source, names)
        return [card for card in dict.fromkeys(items) if card != NONE] if source.type == t.CARDS else list(items)

    def _look(self, local, source, items, seat):
        if source.type == t.CARDS and items and not local.blind:
            self._tell(("look", self._shown(items, seat)), [seat])

    def _options(self, local, source, items, seat):
        """The names of each different option, with the item that it stands for."""
        options = {}
        for item in items:
            options.setdefault(self._option(local, source.type.element, item, seat), item)
        return dict(sorted(options.items())) if source.type == t.CARDS else options

    def _amount(self, amount, names):
        if amount is None:
            return 1, 1
        return self.value(amount.least, names), self.value(amount.most, names) if amount.most else float("inf")

    def _marked(self, local, value):
        """The value, with each card in it marked as a new pick."""
        if isinstance(value, tuple):
            return tuple(self._marked(local, item) for item in value)
        if not isinstance(value, Card):
            return value
        self._picks += 1
        return Card(value, local.blind, (self._picks, *(value.pick or ())))

    def _tell_pick(self, step, value, names):
        local, me, chosen = step.result.local, names[ME], isinstance(step, s.Choose)

        def perceived(seat):
            own, head = chosen and seat == me, ("chooses" if chosen else "chance", me, local.quiet, local.secret)
            if local.secret and not own:
                return head
            picked = self._value(local.type, value, seat, shown=own and not local.blind)
            return *head, picked, self._sentence(step.say, names, seat)

        self._tell(perceived)

    def _blank(self, step):
        return NONE if step.source.type.element.may_be_none else 0

    def _do_random(self, step, names):
        local, items = step.result.local, self._candidates(step.source, names)
        if items:
            names[local] = self._marked(local, items[self._draw(len(items))])
            self._tell_pick(step, names[local], names)
        else:
            yield from self._if_none(step, names)
            names[local] = self._blank(step)

    def _if_none(self, step, names):
        if step.if_none is None:
            raise RuleFailed
        return self._steps(step.if_none, names)

    def _do_choose(self, step, names):
        local, pools, amounts, prompts = step.result.local, {}, {}, {}
        choosers = self._seats(step.by, names) if local.per_player else [present(self._actor(step.by, names))]
        picks = {seat: [] for seat in self.seats}
        for seat in choosers:
            own = {**names, ME: seat}
            pools[seat], amounts[seat] = self._candidates(step.source, own), self._amount(step.count, own)
            prompts[seat] = self._prompt(step, local.name, own)
            if amounts[seat][1] > 0:
                self._look(local, step.source, pools[seat], seat)
        waiting = set(choosers)
        while True:
            options, self.asked = {}, {}
            for seat in sorted(waiting):
                (least, most), taken = amounts[seat], len(picks[seat])
                options[seat] = self._options(local, step.source, pools[seat], seat)
                if taken < most and (options[seat] or taken >= least):
                    self.asked[seat] = (prompts[seat], tuple(options[seat]), taken >= least)
            if not self.asked:
                break
            move = yield
            self._tell(("answer", move.text), [move.player])
            if move.arguments:
                item = _meant([((name,), item) for name, item in options.get(move.player, {}).items()], move)
                picks[move.player].append(item)
                pools[move.player].remove(item)
            else:
                waiting.discard(move.player)
        values = [
            self._marked(local, tuple(items) if step.count else items[0] if items else self._blank(step))
            for items in picks.values()
        ]
        before = dict(names)
        names[local] = tuple(values) if local.per_player else values[choosers[0]]
        for seat in choosers:
            if picks[seat] or step.count or local.per_player:
                self._tell_pick(step, values[seat], {**names, ME: seat})
        for seat in choosers:
            if len(picks[seat]) < amounts[seat][0]:
                yield from self._if_none(step, {**before, **names, ME: seat})

    def _ways(self, action, names, chosen=()):
        """Each way to fill an action's arguments, as their names and their values."""
        if len(chosen) == len(action.arguments):
            if not action.condition or self.value(action.condition, names):
                yield chosen, [names[local] for local in action.arguments]
            return
        local = action.arguments[len(chosen)]
        items = self._candidates(local.source, names)
        self._look(local, local.source, items, names[ME])
        for name, item in self._options(local, local.source, items, names[ME]).items():
            yield from self._ways(action, {**names, local: item}, (*chosen, name))

    def _do_offer(self, step, names):
        me, taken = present(self._actor(step.by, names)), 0
        names = {**names, ME: me}
        arguments = [self.value(argument, names) for argument in step.arguments]
        inner = {ME: me, **dict(zip(step.menu.parameters, arguments, strict=True))}
        least, most = self._amount(step.times, names)
        while taken < most:
            ways = {
                action: list(self._ways(action, inner))
                for action in step.menu.actions
                if not action.condition
                or mentions(action.condition, action.arguments)
                or self.value(action.condition, inner)
            }
            options = tuple((a.name, a.text, a.unordered, name) for a, each in ways.items() for name, _ in each)
            if not options and taken < least:
                yield from self._if_none(step, names)
                return
            self.asked = {me: (self._prompt(step, step.menu.name, names), options, taken >= least)}
            move = yield
            if move.action is None:
                self._tell(("done", me))
                return
            action, taken = next(action for action in step.menu.actions if action.name == move.action), taken + 1
            values = list(map(self._marked, action.arguments, _meant(ways.get(action, []), move)))
            self._tell_action(action, {**inner, **dict(zip(action.arguments, values, strict=True))})
            yield from self._call(action.body, me, [*arguments, *values])

    def _tell_action(self, action, names):
        def perceived(seat):
            own = seat == names[ME]
            values = tuple(self._value(a.type, names[a], seat, shown=own and not a.blind) for a in action.arguments)
            return "action", names[ME], action.name, action.quiet, values, self._sentence(action.say, names, seat)

        self._tell(perceived)


def _meant(options, move):
    for names, value in options:
        if all(text in name for text, name in zip(move.arguments, names, strict=True)):
            return value
    raise Disagreement(f"`{move.text}` is not on offer in the reference interpreter")


def perceptions(game, histories, position):
    """For each history, what each seat has perceived in it. Raises Disagreement unless play agrees with `position`."""
    found = {}
    for last in (history for history in histories if not history.children):
        line = [last]
        while line[-1].parent:
            line.append(line[-1].parent)
        history = line[-1]
        try:
            table = Table(game.rules, last.state.players, last.draws)
            for history in reversed(line):
                if history.moves:
                    table.answer(history.moves[-1])
                if history not in found:
                    zones, _, waiting, result = position(history)
                    own = tuple(tuple(table.faces[card].text for card in zone) for zone in table.zones)
                    if (own, tuple(sorted(table.asked))) != (zones, waiting):
                        raise Disagreement(f"the reference has {own}, {sorted(table.asked)}, not {zones}, {waiting}")
                    found[history] = [(*perceived, result) for perceived in table.perceived]
        except Disagreement as disagreement:
            raise Disagreement(str(disagreement), history) from None
    return found
