"""Dominion beside pyminion, with the same shuffles and choices. Set LOCKSTEP_GAMES=2000 for a long run."""

import os
import random
from collections import Counter

from interpreter import load
from interpreter.play.saving import position
from tests.games.pyminion_table import KINGDOM, Table, kind

LOCKSTEP_GAMES = int(os.environ.get("LOCKSTEP_GAMES", "40"))


def ours(state):
    zones = position(state)["zones"]
    for seat in range(1, state.players + 1) if state.over else ():  # Ours lays the hands open at the end.
        zones[f"p{seat}.hand"] = zones.pop(f"p{seat}.aside", [])
    return {name: c if name.endswith(".deck") else sorted(c) for name, c in zones.items() if c and name != "box"}


def our_move(decision, said):
    """pyminion asks nothing where there is no choice, and for a bandit takes a silver before a gold."""
    options = {move.text for move in decision.moves}
    if options in ({"done"}, {"show hand"}):
        return options.pop()
    if decision.prompt == "Trash which treasure for the bandit?":
        return max(options)
    theirs, move = said.popleft()
    assert options == theirs
    return move


def follow(game, seed):
    """Gives the moves made."""
    players = 2 + seed % 3
    table = Table(random.Random(seed), players)
    positions = [table.position(), *(table.position() for _ in table.turns())]
    state = game.start(players, chance=[{"extra": [kind(card) for card in table.kingdom]}, *table.shuffles])
    for turn, expected in enumerate(positions):
        while not state.over and state.evaluate("sum(players.turns_taken)") <= turn:
            (decision,) = state.decisions
            state.play(our_move(decision, table.seats[decision.player].decider.said))
        assert ours(state) == expected, f"seed {seed}, after turn {turn}"
    assert not any(seat.decider.said for seat in table.seats)
    assert state.over == table.game.is_over()
    if state.over:
        table.game.players = table.seats
        assert [pad["total"] for pad in state.view(None)["pads"]["points"]] == state.result.scores
        assert state.result.scores == [seat.get_victory_points() for seat in table.seats]
        assert state.result.winners == [table.seats.index(seat) for seat in table.game.get_winners()]
    return [move.text for move in state.history]


def test_every_zone_agrees_after_every_turn(caplog):
    caplog.set_level("WARNING")  # pyminion logs every move, and pytest would keep it all.
    game = load("dominion", {"kingdom": []})
    moves = Counter(move for seed in range(LOCKSTEP_GAMES) for move in follow(game, seed))
    assert all(moves[f"play {kind(card)}"] for card in KINGDOM if card.name != "Gardens")
    assert moves["block with moat"]
