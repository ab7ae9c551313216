"""A second interpreter of the rules, which lists what each seat would perceive at a real table.

It is generous, so that whatever it withholds is plainly secret:

- Everyone sees who acts, whose turn it is, who is being asked, and each card go from zone to zone, one at a time.
- A card taken by position is seen to leave from that position. One picked by face or by chance out of a zone that the
  seat cannot see is not.
- Which pick a later step moves or shows is seen, but not that two picks fell on the same card.
- A private `say` and a secret pick's sentence reach only their audience, even if they cannot be worked out.
- Blind options are a set of positions.
- Like cards that the rules can tell apart are all on offer, and a card's variables are seen where it lies.
- Which step or branch is running is not seen, only what it does.
"""

from itertools import combinations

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
        self._actions = 0  # that are running
        self._sees = [[cell.shows(seat) for cell in self.cells] for seat in self.seats]
        self._texts = [face.text for face in self.faces]
        loops = [step for step in rules.procedures[0].steps if type(step) is s.Repeat]
        self._rounds = {step.procedure for loop in loops for step in loop.body if isinstance(step, s.Run)}
        self._begin()
        self._game = self._play()
        self.answer(None, ())

    def _begin(self):
        """For a subclass to set itself up."""

    def check(self, machine, layout):
        for variable in self.state:
            slot = layout.card_variables[variable]
            if machine.cells[slot.base : slot.base + slot.width] != self.state[variable]:
                raise Disagreement(f"the reference has {self.state[variable]} for `{variable.name}`")

    def answer(self, move, numbers):
        """`numbers` are the engine's for the move's arguments. They say which of some like cards is meant."""
        self._numbers = numbers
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
        return self.cells[zone].text, tuple(faces), self._marks(zone, seat)

    def _sees_card(self, card, seat):
        return self._sees[seat][self.where[card]]

    def _is_open(self, card):
        return self.cells[self.where[card]].store.visible == "all"

    def _sees_on(self, variable, card, seat):
        return self._sees_card(card, seat) and self.cells[self.where[card]].shows(seat, variable.visible)

    def _mark(self, variable, value):
        return (self.where[value], self.zones[self.where[value]].index(value)) if isinstance(value, Card) else value

    def _marks(self, zone, seat):
        seen = [(each, card) for each in self.state for card in self.zones[zone] if self._sees_on(each, card, seat)]
        return tuple(self._mark(each, self.state[each][card]) for each, card in seen)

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
        twin = (self._card(value, seat, True),) if local in self.rules.secrecy.marks else ()
        if local.blind and self.cells[zone].store.grid and len(self.zones[zone]) == 1:
            return self.cells[zone].text, self.cells[zone].text
        return name, f"{name} in {self.cells[zone].text}", *twin

    # Procedures and triggers

    def _call(self, procedure, me, arguments):
        name, ending = procedure.name, None
        around = {"phase": ("starts", "ends"), "action": (None, "taken")}.get(procedure.role, (None, None))
        if procedure in self._rounds:
            self._tell(("round", name))
        self._reset(procedure, "starts", me)
        self._actions += procedure.role == "action"
        names = {ME: me, **dict(zip(procedure.parameters, arguments, strict=True))}
        try:
            self._fire(around[0], name, names, of=procedure)
            yield from self._triggers()
            yield from self._steps(procedure.steps, names)
        except _End as end:
            ending = None if _is_called(procedure, end.args[0]) else end
        try:
            self._fire(around[1], name, names, of=procedure)
            if procedure.role == "action" and self._actions == 1 and not self._in_trigger:
                self._fire("check", "", names)
            if procedure is self.rules.setup:
                self._tell("set up")
            yield from self._triggers()
        except _End as end:
            ending = ending if _is_called(procedure, end.args[0]) else end
        self._reset(procedure, "ends", me)
        self._actions -= procedure.role == "action"
        if ending:
            raise ending

    def _reset(self, procedure, event, me):
        def is_due(variable):
            is_mine = not variable.expiry or variable.expiry.seat in (None, me)
            return procedure.role == "phase" and variable.is_reset_at(procedure.name, event) and is_mine

        for number, value in self.variables.items():
            store = self.cells[number].store
            if is_due(store) and value != store.start[self.players]:
                self._set(number, store.start[self.players], "reset")
        for variable in filter(is_due, self.state):
            self.state[variable] = [variable.start[self.players]] * len(self.faces)
            self._tell(lambda seat: tuple(self._marks(zone, seat) for zone in range(len(self.zones))))

    def _listening(self, event, subject, names, *values, of=None):
        for each in self.rules.triggers:
            if (each.event, each.subject) == (event, subject) and each.of in (None, of):
                known = {**names, **dict(zip(each.given, values, strict=True))}
                for item in self.value(each.listener.source, known) if each.listener else [None]:
                    inner = {**known, each.listener: item}
                    if not each.condition or self.value(each.condition, inner):
                        me = self.value(each.player, inner) if each.player else names[ME]
                        yield each, me, [self.value(argument, inner) for argument in each.arguments]

    def _fire(self, *event, of=None):
        self._queue += self._listening(*event, of=of)

    def _triggers(self):
        if self._in_trigger:
            return
        self._in_trigger, ending = True, None
        while self._queue:
            trigger, me, arguments = self._queue.pop(0)
            if trigger.event != "check" or not (self._queue or ending):
                try:
                    yield from self._call(trigger.body, me, arguments)
                except _End as end:
                    ending = ending or end
            if trigger.event == "check" and self._queue and not ending:
                self._queue.append((trigger, me, arguments))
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

    def _put(self, card, source, to, under, me):
        self.zones[source].remove(card)
        self.zones[to].insert(len(self.zones[to]) if under else 0, int(card))
        self.where[card] = to

    def _shuffled_places(self, zone):
        return range(len(self.zones[zone]))

    def _carry(self, cards, targets, under, me):
        journeys = [(card, self.where[present(card)], to) for card, to in zip(cards, targets, strict=True)]

        def fired(event, card, zone, other):
            cell, known = self.cells[zone], Card(card, True, card.pick)
            names = {ME: cell.owner if cell.owner >= 0 and me not in cell.owners else me}
            return list(self._listening(event, cell.store.name, names, known)) if zone != other else []

        left = [fired("leaves", *journey) for journey in journeys]
        for card, source, to in journeys:
            leaving = [self._card(card, seat) for seat in self.seats]
            was_open = self._is_open(card)
            self._put(card, source, to, under, me)
            is_new = self.cells[source].store is not self.cells[to].store or was_open > self._is_open(card)
            for variable, values in self.state.items() if is_new else ():
                values[card] = values[card] if variable.lasts else variable.start[self.players]
                values[:] = [NONE if isinstance(value, Card) and value == card else value for value in values]
            for seat in self.seats:
                self.perceived[seat].append(
                    (me, leaving[seat], under, self._looks(source, seat), self._looks(to, seat))
                )
        for (card, source, to), on_leaving in zip(journeys, left, strict=True):
            self._queue += on_leaving + fired("enters", card, to, source)

    def _do_move(self, step, names):
        cards = self.value(step.cards, names)
        to = None if step.each else present(self.value(step.to, names))
        if cards:
            # The cards are singled out, and those in sight seen, before the first of them moves.
            self._tell(lambda seat: ("move", bool(step.each), tuple(self._card(present(card), seat) for card in cards)))
        triggers = self.rules.secrecy.graph.fired_by(step)
        if (
            step.each
            or step.position
            or any(each.listener or each.condition or each.body.parameters != each.given for each in triggers)
        ):
            cards = list(dict.fromkeys(cards[::-1]))[::-1]
            targets = [present(self.value(step.to, {**names, step.each: card})) for card in cards]
            self._carry(cards, targets, step.under, names[ME])
        else:
            for card in cards:
                self._carry([card], [to], step.under, names[ME])
        return self._triggers()

    def _do_deal(self, step, names):
        count, pile = self.value(step.count, names), self.zones[present(self.value(step.source, names))]
        targets = self.value(step.targets, names) * min(count, len(pile))
        if targets:
            self._tell("deal")
        for to in targets:
            if pile:
                self._carry([Card(pile[0], True)], [present(to)], False, names[ME])
        return self._triggers()

    def _do_shuffle(self, step, names):
        for zone in self.value(step.zones, names):
            cards, places = self.zones[present(zone)], self._shuffled_places(zone)
            for number, at in enumerate(places[:-1]):
                other = places[len(places) - 1 - self._draw(len(places) - number)]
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
        variable = step.target.store
        if variable not in self.state:
            return self._set(self.place(step.target, names), self.value(step.value, names), "set")
        card, value = present(self.value(step.target.key, names)), self.value(step.value, names)
        if isinstance(value, Card):
            present(0 if self._is_open(value) else NONE)
        self.state[variable][card] = value
        seers = [seat for seat in self.seats if self._sees_on(variable, card, seat)]
        return self._tell(
            lambda seat: ("mark", variable.name, self._card(card, seat), self._mark(variable, value)), seers
        )

    def _do_fire(self, step, names):
        me = self.value(step.player, names) if step.player else names[ME]
        if step.event != "check" or not (self._actions or self._in_trigger):
            self._fire(step.event, step.subject, {ME: me}, *(self.value(value, names) for value in step.values))
        return self._triggers()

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
                names[ME] = self._actor(step.next, names) if step.next else (names[ME] + 1) % self.players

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
            name = self._option(local, source.type.element, item, seat)
            while name in options and local in self.rules.secrecy.marks:
                name += (name[-1],)
            options.setdefault(name, item)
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
        if step.count:
            wanted, drawn = self.value(step.count.least, names), []
            present(0 if step.if_none is not None or len(items) >= wanted else NONE)
            while items and len(drawn) < wanted:
                drawn.append(items[self._draw(len(items))])
                items.remove(drawn[-1])
            before, names[local] = dict(names), self._marked(local, tuple(drawn))
            self._tell_pick(step, names[local], names)
            if len(drawn) < wanted:
                yield from self._if_none(step, before)
        elif items:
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
                pool, enough = pools[seat], taken >= least
                if step.where:
                    ways = self._completions(step, picks[seat], pool, amounts[seat], {**names, ME: seat})
                    pool, enough = [item for item in pool if any(item in way for way in ways)], () in ways
                    amounts[seat] = amounts[seat] if ways else (float("inf"), 0)
                options[seat] = self._options(local, step.source, pool, seat)
                if taken < most and (options[seat] or enough):
                    self.asked[seat] = (prompts[seat], tuple(options[seat]), enough)
            if not self.asked:
                break
            move = yield
            self._tell(("answer", move.text), [move.player])
            if move.arguments:
                (item,) = self._meant([((name,), [item]) for name, item in options.get(move.player, {}).items()], move)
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

    def _completions(self, step, picked, pool, amount, names):
        """Each way to pick on, by trying them all."""
        sizes = (size for size in range(len(pool) + 1) if amount[0] <= len(picked) + size <= max(0, amount[1]))
        ways = (way for size in sizes for way in combinations(pool, size))
        return [way for way in ways if self.value(step.where, {**names, step.trial: tuple(sorted((*picked, *way)))})]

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
        while taken < most and (not step.while_ or self.value(step.while_, names)):
            ways, options = self._menu(step, inner)
            if not options and taken < least:
                yield from self._if_none(step, names)
                return
            self.asked = {me: (self._prompt(step, step.menu.name, names), options, taken >= least)}
            move = yield
            self._tell(("answer", move.text), [me])
            if move.action is None:
                self._tell(("done", me))
                return
            (action, values), taken = self._answer(ways, move), taken + 1
            values = list(map(self._marked, action.arguments, values))
            self._tell_action(action, {**inner, **dict(zip(action.arguments, values, strict=True))})
            yield from self._call(action.body, me, [*arguments, *values])

    def _do_sealedoffer(self, step, names):
        seats, may_pass = self._seats(step.by, names), self._amount(step.times, names)[0] == 0
        inner, ways, asked, answers = {}, {}, {}, {}
        for seat in seats:
            own = {**names, ME: seat}
            given = zip(step.menu.parameters, step.arguments, strict=True)
            inner[seat] = {ME: seat} | {local: self.value(argument, own) for local, argument in given}
            ways[seat], options = self._menu(step, inner[seat])
            if options or may_pass:
                asked[seat] = (self._prompt(step, step.menu.name, own), options, may_pass)
        while asked.keys() - answers:
            self.asked = {seat: question for seat, question in asked.items() if seat not in answers}
            move = yield
            self._tell(("answer", move.text), [move.player])
            answers[move.player] = move.action and self._answer(ways[move.player], move)
        taken = [0] * self.players
        for seat in sorted(answers):
            if answers[seat] is None:
                self._tell(("done", seat))
                continue
            action, values = answers[seat]
            inner[seat] |= dict(zip(action.arguments, map(self._marked, action.arguments, values), strict=True))
            taken[seat] = step.menu.actions.index(action) + 1
            self._tell_action(action, inner[seat])
        names[step.taken] = tuple(taken)
        for local, held in step.held.items():
            names[held] = tuple(inner.get(seat, {}).get(local) for seat in self.seats)
        for seat in (seat for seat in seats if seat not in asked):
            yield from self._if_none(step, {**names, ME: seat})

    def _menu(self, step, names):
        """Each action's ways, and all of them as the player sees them."""
        ways = {
            action: list(self._ways(action, names))
            for action in step.menu.actions
            if not action.condition
            or mentions(action.condition, action.arguments)
            or self.value(action.condition, names)
        }
        return ways, tuple((a.name, a.text, a.unordered, name) for a, each in ways.items() for name, _ in each)

    def _answer(self, ways, move):
        named = [each for each in ways if each.name == move.action and self._fitting(ways[each], move)]
        action = named[0] if named else next(iter(ways))
        return action, self._meant(ways[action], move)

    def _tell_action(self, action, names):
        def perceived(seat):
            own = seat == names[ME]
            values = tuple(self._value(a.type, names[a], seat, shown=own and not a.blind) for a in action.arguments)
            return "action", names[ME], action.name, action.quiet, values, self._sentence(action.say, names, seat)

        self._tell(perceived)

    def _fitting(self, options, move):
        def fits(text, name, value, number):
            return value == number if isinstance(value, Card) and name[2:] else text in name

        return [
            values
            for names, values in options
            if len(names) == len(move.arguments) and all(map(fits, move.arguments, names, values, self._numbers))
        ]

    def _meant(self, options, move):
        for values in self._fitting(options, move):
            return values
        raise Disagreement(f"`{move.text}` is not on offer in the reference interpreter")


def _numbers(history):
    before, move = history.parent.state, history.moves[-1]
    listed = before._compiled.decisions.listed(before._machine, move.player)
    place = before.decision(move.player).moves.index(move)
    return [argument.value for argument in listed[place][1]] if place < len(listed) else []


def perceptions(game, histories, position, interpreter):
    """For each history, what each seat has perceived in it. Raises Disagreement unless play agrees with `position`."""
    found = {}
    for last in (history for history in histories if not history.children):
        line = [last]
        while line[-1].parent:
            line.append(line[-1].parent)
        history = line[-1]
        try:
            table = interpreter(game.rules, last.state.players, last.draws)
            for history in reversed(line):
                if history.moves:
                    table.answer(history.moves[-1], _numbers(history))
                if history not in found:
                    zones, _, waiting, result = position(history)
                    own = tuple(tuple(table.faces[card].text for card in zone) for zone in table.zones)
                    if (own, tuple(sorted(table.asked))) != (zones, waiting):
                        raise Disagreement(f"the reference has {own}, {sorted(table.asked)}, not {zones}, {waiting}")
                    table.check(history.state._machine, history.state._compiled.layout)
                    found[history] = [(*perceived, result) for perceived in table.perceived]
        except Disagreement as disagreement:
            raise Disagreement(str(disagreement), history) from None
    return found
