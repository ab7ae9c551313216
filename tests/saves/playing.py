"""Seeded play that is the same on every Python, for the tests of saves and of what embeds a game."""

from functools import cache

from interpreter import load, loads
from interpreter.chance import Dice
from interpreter.play.decisions import copy_of
from tests.battery import made_up

shipped = cache(load)


def picked(state, dice, first_copies=False):
    """Any player's move, so that simultaneous choices are answered in every order."""
    decision = state.decisions[dice.below(len(state.decisions))]
    moves = [move for move in decision.moves if not first_copies or all(copy_of(a)[1] == 1 for a in move.arguments)]
    return moves[dice.below(len(moves))]


def played(state, moves=None, seed=1, first_copies=False):
    """The same state, after so many moves or at its end. With `first_copies`, like cards count as one move."""
    dice, made = Dice(seed, 99), 0
    while state.decisions and made != moves:
        state.play(picked(state, dice, first_copies))
        made += 1
    return state


def everything(state):
    """All that anybody can be shown."""
    observers = [*range(state.players), None]
    return [state.view(seat) for seat in observers], [state.events(seat) for seat in observers], state.decisions


def invented(seed):
    """A small game with recursion, triggers, and blind, secret and simultaneous choices."""
    dice = Dice(seed)
    return loads(made_up.rules(lambda options: options[dice.below(len(options))]))
