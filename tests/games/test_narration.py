"""The stories that the games tell, and the keys that shape them."""

from pathlib import Path

from interpreter import load, loads

GAMES = Path(__file__).parents[2] / "games"


def story(state, moves, seat=None):
    before = len(state.events(seat))
    for player, move in moves:
        state.play(move, player=player)
    return [event["sentence"] for event in state.events(seat, before) if not event["minor"]]


def test_a_turn_of_sea_salt_as_the_opponent_hears_it():
    given = {"deck": ["crab yellow", "shoal", "mermaid"], "piles[1]": ["captain"], "p1.hand": ["crab black"]}
    state = load(GAMES / "seasalt.yaml").start(2, 0, given=given, at="turn")
    moves = ["draw two", "crab yellow", "piles[2]", "play crab black, crab yellow", "piles[1]", "captain"]
    told = story(state, [(0, move) for move in moves], seat=1)
    assert [sentence.split()[1] for sentence in told] == ["draws", "keeps", "puts", "plays", "searches", "takes"]
    assert (told[1], told[4]) == ("p1 keeps a card", "p1 searches pile 1")


def test_sealed_bids_are_told_once_each():
    state = load(GAMES / "goofspiel.yaml").start(2, 0, chance={"deck": ["diamonds 9", "diamonds 2"]})
    assert story(state, [(1, "clubs 4"), (0, "spades 3")]) == [
        "p1 bids the 3 of spades",
        "p2 bids the 4 of clubs",
        "p2 takes it",
        "auction 2 begins",
        "the prize is the 2 of diamonds",
    ]


SMALL = """
name: Small
players: 2
cards: {stone: {}}
zones: {deck: {}, table: {visible: all, quiet: QUIET}}
variables: {luck: {quiet: QUIET}}
actions:
  turn:
    roll:
      quiet: QUIET
      do: [{random: pips, from: 6..6, quiet: QUIET}, set luck to pips, move deck to table]
phases:
  game: {offer: turn, by: p1}
winner: {most: seat(me)}
"""


def test_quiet_events_are_left_out_of_the_story_but_still_reported():
    loud, quiet = (loads(SMALL.replace("QUIET", flag)).start(2, 0) for flag in ("false", "true"))
    assert len(story(loud, [(0, "roll")])) == 5
    assert story(quiet, [(0, "roll")]) == ["p2 wins"]
    assert [event["sentence"] for event in quiet.events(1)] == [event["sentence"] for event in loud.events(1)]
