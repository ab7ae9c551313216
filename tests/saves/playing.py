"""Seeded play that is the same on every Python, for the tests of saves and of what embeds a game."""

from functools import cache

from interpreter import load, loads
from interpreter.chance import Dice
from tests.battery import made_up

shipped = cache(load)


def picked(state, dice):
    """Any player's move, so that simultaneous choices are answered in every order."""
    decision = state.decisions[dice.below(len(state.decisions))]
    return decision.moves[dice.below(len(decision.moves))]


def played(state, moves=None, seed=1):
    """The same state, after so many moves or at its end."""
    dice, made = Dice(seed, 99), 0
    while state.decisions and made != moves:
        state.play(picked(state, dice))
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
