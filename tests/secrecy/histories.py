"""Every history of a tiny game, what each seat has on record in it, and how a state can go on."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from math import prod

from dsl.model.types import CARD
from interpreter import State
from tests.secrecy import chance
from tests.secrecy.chance import TooLarge

DEPTH = 6  # moves for which behaviour is compared
_MOST_FOLLOWED = 20_000


@dataclass(eq=False)
class History:
    state: State
    parent: "History | None"
    moves: tuple
    draws: tuple
    weight: float  # its probability under random play
    children: list = field(default_factory=list)
    views: list = field(default_factory=list)  # by seat: the distinct views so far, as JSON
    events: list = field(default_factory=list)  # by seat: the events so far, as JSON
    blind: frozenset = frozenset()  # (zone, owner) of the `visible: owner` zones under an open blind choice

    def record(self, seat):
        return self.events[seat], self.views[seat]

    def pauses(self, seat):
        """How many events the seat had had, each time that play stopped."""
        return frozenset({len(self.events[seat]), *(self.parent.pauses(seat) if self.parent else ())})

    def __str__(self):
        moves = "; ".join(f"p{move.player + 1}: {move.text}" for move in self.moves)
        return f"start(seed={self.state.seed}), then {moves or 'no move'}"


def list_histories(game, most=None, draws_listed=None):
    """Every history that ends at a decision or at the end of the game, parents first. Raises TooLarge.

    With `draws_listed`, only so many of a game's first draws vary: in a shuffle, those of the cards on top.
    """
    histories, tried = [], 0

    def replayed(draws, moves):
        state = game.start(seed=chance.seed_for(draws))
        for move in moves:
            state.play(move.text, move.player)
        return state

    def branch(parent, move, share):
        nonlocal tried
        before = parent.draws if parent else ()
        waiting = [before]
        while waiting:
            wanted, tried = waiting.pop(), tried + 1
            if most and tried + len(waiting) > most:
                raise TooLarge
            if parent:
                origin = parent.state if wanted is before else replayed(wanted, parent.moves)
                state, fresh = chance.heard_playing(origin, move)
            else:
                seed = chance.seed_for(wanted)
                state, fresh = chance.overheard(lambda seed=seed: game.start(seed=seed))
            draws = before + fresh
            assert draws[: len(wanted)] == wanted, "the engine no longer draws as interpreter/chance.py says"
            waiting += chance.alternatives(draws[:draws_listed], len(wanted))
            if state:
                moves = (*parent.moves, move) if parent else ()
                histories.append(History(state, parent, moves, draws, share / prod(limit for limit, _ in fresh)))
                if parent:
                    parent.children.append(histories[-1])

    branch(None, None, 1.0)
    for history in histories:
        moves = [move for decision in history.state.decisions for move in decision.moves]
        for move in moves:
            branch(history, move, history.weight / len(moves))
    return histories


def _is_hand(zone):
    return zone["visible"] in ("owner", "team") and "face_up" not in zone


def write_records(histories):
    for history in histories:
        state, parent, blind, quiet = history.state, history.parent, set(), history.parent is not None
        if parent and state.seed == parent.state.seed:
            # A copy of a state that has been looked at need not replay its whole history.
            history.state = state = parent.state.copy()
            state.play(history.moves[-1].text, history.moves[-1].player)
        for seat in range(state.players):
            events, views = parent.record(seat) if parent else ((), ())
            view, fresh = state.view(seat), state.events(seat, len(events))
            text = json.dumps(view)
            history.views.append(views if views and views[-1] == text else (*views, text))
            history.events.append(events + tuple(map(json.dumps, fresh)))
            quiet = quiet and not fresh
            for move in view["decision"]["moves"] if view["decision"] else ():
                zones = [argument["zone"] for argument in move["arguments"] if "position" in argument]
                blind |= {(z, view["zones"][z]["owner"]) for z in zones if _is_hand(view["zones"][z])}
        # Nothing is told of a sealed or counted choice until it closes.
        history.blind = frozenset(blind | parent.blind if quiet else blind)


def groups_of(histories):
    """The histories that each seat cannot tell apart, as (seat, members)."""
    groups = defaultdict(list)
    for history in histories:
        for seat in range(history.state.players):
            groups[seat, (history.record(seat), history.pauses(seat))].append(history)
    return [(seat, members) for (seat, _), members in groups.items()]


def holders(store, players):
    teams = getattr(store, "teams", None)
    return sorted(set(teams[players])) if teams else range(players) if store.per_player else [-1]


def cells(store, players):
    """The owner, key and text of each zone or variable of one name."""
    count = getattr(store, "count", None)
    keys = store.per_value.values if store.per_value else range(1, count[players] + 1) if count else [None]
    if (grid := (getattr(store, "grid", None) or {}).get(players)) and (grid.is_open or grid.rows > 1):
        sides = [range(1 - size, size) if grid.is_open else range(1, size + 1) for size in (grid.rows, grid.columns)]
        keys = [f"{row}, {column}" for row in sides[0] for column in sides[1]]
    return [
        (owner, at, f"p{owner + 1}." * (owner >= 0) + store.name + f"[{key}]" * (key is not None))
        for owner in holders(store, players)
        for at, key in enumerate(keys)
    ]


def _frozen(value):
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _state(state):
    """The variables on cards, and how many lie face up. A card that a variable holds is given by its place."""
    machine, layout = state._machine, state._compiled.layout
    face_up = tuple(map(len, machine.zones[getattr(layout, "named_zones", -1) : -1]))
    return face_up + tuple(
        (name, (machine.where[value], machine.position(value)) if type == CARD else value)
        for name, type, value in state._compiled.naming.state(machine)
    )


class Worlds:
    """Reads whole states of one game through `evaluate`."""

    def __init__(self, game):
        players, by_type = game.players[0], defaultdict(list)
        self.zones = [text for zone in game.rules.zones.values() for *_, text in cells(zone, players)]
        for variable in (each for each in game.rules.variables.values() if not (each.modifies or each.is_result)):
            by_type[variable.type] += [text for *_, text in cells(variable, players)]
        self.variables = [text for texts in by_type.values() for text in texts]
        self._zones = "[" + ", ".join(f"cards({zone})" for zone in self.zones) + "]"
        self._variables = ["[" + ", ".join(texts) + "]" for texts in by_type.values()]
        self._left = 0

    def position(self, state):
        """The zones, the variables, the waiting seats and the result."""
        result = state.result
        return (
            tuple(map(tuple, state.evaluate(self._zones))),
            (*[_frozen(value) for values in self._variables for value in state.evaluate(values)], _state(state)),
            tuple([decision.player for decision in state.decisions]),
            result and (tuple(result.scores), tuple(result.winners)),
        )

    def unordered(self, position, zones):
        piles = zip(self.zones, position[0], strict=True)
        return tuple(tuple(sorted(cards)) if zone in zones else cards for zone, cards in piles), *position[1:]

    def described(self, position):
        parts = [
            *zip(self.zones, map(list, position[0]), strict=True),
            *zip([*self.variables, "on cards"], position[1], strict=True),
        ]
        ending = f"result {position[3]}" if position[3] else f"waiting {[f'p{seat + 1}' for seat in position[2]]}"
        return ", ".join([*(f"{name} {value}" for name, value in parts if value not in ([], ())), ending])

    def behaviour(self, state):
        """The position, and for each move on offer the set of behaviours that it can lead to, for `DEPTH` moves."""
        self._left = _MOST_FOLLOWED
        return self._behaviour(state, DEPTH)

    def _behaviour(self, state, depth):
        self._left -= 1
        if self._left < 0:
            raise TooLarge
        if state is None:
            return None
        return self.position(state), tuple(
            (
                f"p{move.player + 1}: {move.text} (asked {decision.prompt!r})",
                frozenset([self._behaviour(after, depth - 1) for after in chance.outcomes(state, move)]),
            )
            for decision in (state.decisions if depth else ())
            for move in decision.moves
        )

    def parting(self, one, other):
        """Where two behaviours first differ, in words."""
        if one is None or other is None or one[0] != other[0]:
            return " AGAINST ".join(self.described(side[0]) if side else "a failed rule" for side in (one, other))
        moves = [[move for move, _ in side[1]] for side in (one, other)]
        if moves[0] != moves[1]:
            return f"moves {moves[0]} AGAINST {moves[1]}"
        move, own, others = next((m, a, b) for (m, a), (_, b) in zip(one[1], other[1], strict=True) if a != b)
        return f"after {move}: " + self.parting(min(own - others or own, key=str), min(others - own or others, key=str))
