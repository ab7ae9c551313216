"""What must be true of any game, whatever its rules. Each check takes a `Played` and raises AssertionError."""

import json
import random
from collections import Counter
from dataclasses import dataclass
from itertools import combinations

from dsl.model.types import CARDS
from interpreter import Game, IllegalMove, SetupError, State
from interpreter.play.facing import in_order
from tests.battery.onlooker import Onlooker

MOST_MOVES = 20_000
_CARD_KEYS = {"cards", "card", "known"}


@dataclass
class Played:
    """A whole game of random moves."""

    game: Game
    players: int
    seed: int
    states: list[State]  # before each move, and at the end
    moves: list[tuple[int, int]]  # the player, and the move's place among theirs

    def dice(self):
        return random.Random(self.seed)

    def moments(self, most):
        """The numbers of some states, in order; those with several open decisions are well represented."""
        dice, numbers = self.dice(), range(len(self.states))
        sealed = [n for n in numbers[1:] if self.states[n].decisions and self.states[n - 1].decisions[1:]]
        chosen = dice.sample(numbers, min(most, len(numbers))) + dice.sample(sealed, min(most // 2, len(sealed)))
        return sorted(set(chosen))

    def watched(self, most):
        """One state, played on to each of some moments in turn."""
        state = self.game.start(self.players, self.seed)
        made = 0
        for moment in self.moments(most):
            for player, pick in self.moves[made:moment]:
                state.play(moves_of(state, player)[pick])
            made = moment
            yield state


def play(game, players, seed):
    dice, state = random.Random(seed), game.start(players, seed)
    played = Played(game, players, seed, [state.copy()], [])
    while not state.over:
        assert len(played.moves) < MOST_MOVES, "the game does not end"
        assert state.decisions, "the game is not over, yet nobody is asked"
        assert all(decision.moves for decision in state.decisions), "a decision has no move"
        decision = dice.choice(state.decisions)
        played.moves.append((decision.player, dice.randrange(len(decision.moves))))
        state.play(decision.moves[played.moves[-1][1]])
        played.states.append(state.copy())
    return played


def moves_of(state, player):
    return next(decision.moves for decision in state.decisions if decision.player == player)


def play_out(state, dice):
    for _ in range(MOST_MOVES):
        if state.over:
            return state
        state.play(dice.choice(dice.choice(state.decisions).moves))
    raise AssertionError("the game does not end")


def contents(machine, layout):
    """A machine as plain data, but for the work left and the last answer, which nothing reads again."""
    cells = [cell if isinstance(cell, tuple) else int(cell) for cell in machine.cells]
    for slot in (layout.work, layout.who, layout.pick):
        cells[slot.base] = 0
    return {"zones": [zone[:] for zone in machine.zones], "cells": cells, "random": machine.random}


def whole(state):
    return contents(state._machine, state._compiled.layout)


def _cards_add_up(state):
    machine, layout = state._machine, state._compiled.layout
    assert sorted(card for zone in machine.zones for card in zone) == list(range(layout.cards)), (
        "cards are not conserved"
    )
    for zone, cards in enumerate(machine.zones):
        assert all(machine.where[card] == zone for card in cards), "a card is not where it is said to be"
        assert not layout.uses_sets or machine.sets[zone] == sum(1 << card for card in cards), "a zone's set is stale"


def cards_are_conserved(played):
    for state in played.states:
        _cards_add_up(state)


def invariants_hold(played):
    compiled = played.game.compiled(played.players)
    for name, invariant in played.game.rules.invariants.items():
        for state in played.states[:-1]:
            for player in range(played.players if invariant.uses_me else 1):
                assert compiled.value(invariant, state._machine, player), f"`{name}` is broken"


def moves_have_their_own_texts(played):
    for state in played.states:
        for decision in state.decisions:
            assert len({move.text for move in decision.moves}) == len(decision.moves), "two moves read alike"


def the_same_seed_and_moves_give_the_same_game(played):
    state, end = played.game.start(played.players, played.seed), played.states[-1]
    for move in end.history:
        state.play(str(move), player=move.player)
    assert whole(state) == whole(end), "a replay differs"
    assert state.result == end.result is not None
    assert not state.decisions
    assert contents(state._watch().machine, state._compiled.layout) == whole(end), "watching changes the game"
    assert json.loads(json.dumps(state.events(0))) == state.events(0), "events are not plain data"


def a_copy_is_independent(played):
    dice = played.dice()
    for state in played.watched(2):
        before, seen, other = whole(state), (state.view(0), state.events(0)), state.copy()
        assert whole(other) == before
        for _ in range(10):
            if not other.over:
                other.play(dice.choice(other.decisions[0].moves))
        other.view(0)
        assert (whole(state), state.view(0), state.events(0)) == (before, *seen), "a copy changes its original"


def an_illegal_move_changes_nothing(played):
    everything = played.states[-1].history
    for moment in played.moments(4):
        state = played.states[moment].copy()
        legal = {(move.player, move.text) for decision in state.decisions for move in decision.moves}
        asked, before = {player for player, _ in legal}, whole(state)
        wrong = [("", None), ("no such move", None), ("done", played.players)]
        wrong += [(move, None) for move in everything if move.player not in asked][:3]
        wrong += [("done", player) for player in asked if (player, "done") not in legal]
        for move, player in wrong:
            try:
                state.play(move, player)
            except IllegalMove:
                assert (whole(state), len(state.history)) == (before, moment), "an illegal move changed the game"
            else:
                raise AssertionError(f"{move!r} was accepted")


def the_order_of_sealed_answers_does_not_matter(played):
    dice = played.dice()
    for state in played.watched(4):
        if state.decisions[1:]:
            first, second = (dice.choice(decision.moves) for decision in dice.sample(state.decisions, 2))
            one, other = state.copy(), state.copy()
            one.play(first), one.play(second)
            other.play(second), other.play(first)
            assert whole(one) == whole(other), "the order of answers changes the game"
            assert one.events(None) == other.events(None), "the order of answers changes the story"


def views_are_true(played):
    dice = played.dice()
    for state in played.watched(6):
        view = state.view(dice.choice([*range(played.players), None]))
        assert json.loads(json.dumps(view)) == view, "a view is not plain data"
        naming = state._compiled.naming
        for name, zone in view["zones"].items():
            truth = naming.plain(CARDS, in_order(naming.layout, state._machine, naming.zones[name]))
            assert [card or true for card, true in zip(zone["cards"], truth, strict=True)] == truth, "a false card"
            unplaced = Counter(true for card, true in zip(zone["cards"], truth, strict=True) if card is None)
            assert not Counter(zone["known"]) - unplaced, "a card is wrongly known to be there"
            if zone["visible"] == "all" or (zone["visible"] == "owner" and zone["owner"] == view["seat"]):
                assert zone["cards"] == truth, "a card in plain sight is missing"
        for name, value in (view["definitions"] | view["variables"]).items():
            assert state.evaluate(name) == value, f"a false value of `{name}`"
        for name, pads in view["pads"].items():
            for player, pad in enumerate(pads):
                assert pad["total"] is None or pad["total"] == state.evaluate(f"p{player + 1}.{name}"), "a false score"


def _texts_in(data):
    if isinstance(data, dict):
        return {text for key, value in data.items() if key in _CARD_KEYS for text in _texts_in(value)}
    return {text for item in data for text in _texts_in(item)} if isinstance(data, list) else {data}


def only_cards_that_were_seen_are_named(played):
    viewer = played.dice().choice([*range(played.players), None])
    onlooker = Onlooker(played.game.compiled(played.players), viewer, played.seed)
    state, told, moments = played.game.start(played.players, played.seed), 0, played.moments(10)
    for number, move in enumerate([*played.moves, None]):
        events = state.events(viewer, told)
        told += len(events)
        assert _texts_in(events) - {None} <= onlooker.faces_seen, "an event names a card that was not seen"
        if number in moments:
            named = _texts_in(list(state.view(viewer)["zones"].values())) - {None}
            assert named <= onlooker.faces_known(), "a view names a card that was not seen"
        if move:
            state.play(moves_of(state, move[0])[move[1]])
            onlooker = onlooker.after(*move)


def samples_look_the_same_and_play_on(played):
    dice, sample = played.dice(), None
    for state in played.watched(5):
        asked = [decision.player for decision in state.decisions]
        for viewer in {dice.choice(asked or [0]), dice.randrange(played.players)}:
            before, sample = whole(state), state.sample(viewer, dice.getrandbits(32))
            assert whole(state) == before, "sampling changes the true state"
            _cards_add_up(sample)
            assert sample.view(viewer) == state.view(viewer), "a sample gives another view"
            assert sample.events(viewer) == state.events(viewer), "a sample gives other events"
            assert sample.sample(viewer, 1).view(viewer) == state.view(viewer), "a sample's sample gives another view"
        if dice.random() < 0.5:
            _cards_add_up(play_out(sample, dice))


def _swapped(onlooker, dice):
    """The outcomes of chance so far, with two unlike cards that were never seen changing places; and those two."""
    chance = [{key: v[:] for key, v in outcome.items()} for outcome in onlooker.chance]
    unseen = sorted(onlooker.unseen)
    for one, other in combinations(dice.sample(unseen, len(unseen)), 2):
        (shuffle, here), (other_shuffle, there) = onlooker.unseen[one], onlooker.unseen[other]
        alike = onlooker.texts[one] == onlooker.texts[other]
        if shuffle == other_shuffle and not alike and onlooker.backs[one] == onlooker.backs[other]:
            (cards,) = chance[shuffle].values()
            cards[here], cards[there] = cards[there], cards[here]
            return chance, {cards[here]: cards[there], cards[there]: cards[here]}
    return chance, {}


def look_alike(played, viewer, moment, dice):
    """Follows the game up to a moment in another world, for as long as the viewer cannot tell the two apart.

    The other world has another seed, so identical cards lie in another order; two unseen cards are swapped; and near
    the end the other players answer differently where the viewer cannot see it. Gives both states, or None.
    """
    compiled, seed = played.game.compiled(played.players), played.seed + 1 + dice.getrandbits(16)
    truth = [Onlooker(compiled, viewer, played.seed)]
    for move in played.moves[:moment]:
        truth.append(truth[-1].after(*move))
    chance, swaps = _swapped(truth[-1], dice)
    try:
        onlooker = Onlooker(compiled, viewer, seed, chance)
    except SetupError:
        return None
    if onlooker.perceived != truth[0].perceived:
        return None
    other, free_from = played.game.start(played.players, seed, chance=chance), moment - dice.choice((0, 1, 3, 8))
    for number, (player, pick) in enumerate(played.moves[:moment]):
        true_move, moves = moves_of(played.states[number], player)[pick], moves_of(other, player)
        order = dice.sample(range(len(moves)), len(moves))
        if player == viewer:
            order = [place for place in order if moves[place] == true_move]
        elif number < free_from:
            swapped = tuple(swaps.get(text, text) for text in true_move.arguments)
            order.sort(key=lambda place: (moves[place] != true_move, moves[place].arguments != swapped))
        following = ((place, _tried(onlooker, player, place)) for place in order[:12])
        found = next((pair for pair in following if pair[1] and pair[1].perceived == truth[number + 1].perceived), None)
        if found is None:
            return played.states[number].copy(), other
        other.play(moves[found[0]])
        onlooker = found[1]
    return played.states[moment].copy(), other


def _tried(onlooker, player, pick):
    """None if the cards fixed for a shuffle are not there in this world."""
    try:
        return onlooker.after(player, pick)
    except SetupError:
        return None


def nothing_hidden_shows(played, tries=3, samples=True):
    """Gives how many of the pairs of worlds that it compared were in truth different."""
    dice, different = played.dice(), 0
    for moment in played.moments(tries):
        viewer = dice.choice([*range(played.players)] * 3 + [None])
        if pair := look_alike(played, viewer, moment, dice):
            state, other = pair
            assert other.view(viewer) == state.view(viewer), "a view leaks"
            assert other.events(viewer) == state.events(viewer), "events leak"
            if samples and viewer is not None:
                assert whole(other.sample(viewer, 5)) == whole(state.sample(viewer, 5)), "a sample leaks"
            different += whole(other) | {"random": 0} != whole(state) | {"random": 0}
    return different


CHECKS = [
    cards_are_conserved,
    invariants_hold,
    moves_have_their_own_texts,
    the_same_seed_and_moves_give_the_same_game,
    a_copy_is_independent,
    an_illegal_move_changes_nothing,
    the_order_of_sealed_answers_does_not_matter,
    views_are_true,
    only_cards_that_were_seen_are_named,
    samples_look_the_same_and_play_on,
    nothing_hidden_shows,
]
