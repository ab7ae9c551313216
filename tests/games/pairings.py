"""How each of OpenSpiel's games is written in ours, and how to steer it to what random play seldom reaches."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import pyspiel

from interpreter import loads

COURT = ["jack", "queen", "king"]
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


@dataclass(frozen=True)
class Pairing:
    theirs: str
    ours: str  # a variant's text
    chance: Callable  # from their chance outcomes, each an (action, text)
    move: Callable
    guide: Callable | None = None  # the better of the legal actions, if some are
    overlooked: Callable = lambda theirs: []  # moves that the rules allow and OpenSpiel does not
    must_occur: dict = field(default_factory=dict)  # conditions at the end, each to be met by some game

    @cached_property
    def their_game(self):
        return pyspiel.load_game(self.theirs)

    def our_game(self):
        return loads(self.ours)


def card(rank, suit):
    return f"{SUITS[suit.upper()]} {rank.replace('T', '10')}"


def named(theirs, player, action):
    return theirs.action_to_string(player, action)


def hearts_chance(outcomes):
    direction, *deal = outcomes
    return {"places": direction[0], "deck": [card(*text) for _, text in deal]}


def kuhn_move(theirs, player, action):
    facing_a_bet = 1 in theirs.history()[2:]
    return (["fold", "call"] if facing_a_bet else ["check", "bet"])[action]


def poker_move(theirs, player, action):
    facing_a_raise = 0 in theirs.legal_actions()
    return ["fold", "call" if facing_a_raise else "check", "raise"][action]


def round_the_table(cards, players, each):
    """OpenSpiel deals some games a whole hand at a time."""
    return [cards[player * each + n] for n in range(each) for player in range(players)] + cards[players * each :]


GIN = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
TAKE, DRAW, PASS, KNOCK, FIRST_MELD = range(52, 57)


def gin_card(number):
    return card(*GIN.card_string(number))


def gin_position(theirs):
    """The phase, the hand of the player to move with the upcard where a knock would take it, and all the rest."""
    seen = json.loads(theirs.to_json())
    hand = seen["hands"][theirs.current_player()] + [seen["upcard"]] * (seen["phase"] == "Wall")
    return seen["phase"], GIN.card_strings_to_card_ints(hand), seen


def gin_move(theirs, player, action):
    if action in (TAKE, DRAW, KNOCK):
        return {TAKE: "take", DRAW: "draw", KNOCK: "knock"}[action]
    phase = theirs.current_phase().name
    if action == PASS:
        is_laying_off = phase == "LAYOFF" and not theirs.finished_layoffs()
        return "done" if is_laying_off else "finish" if phase in ("KNOCK", "LAYOFF") else "pass"
    if action < TAKE:
        return {"DISCARD": "discard ", "KNOCK": "", "LAYOFF": "lay off "}[phase] + gin_card(action)
    meld = sorted(GIN.int_to_meld[action - FIRST_MELD])
    if GIN.is_suit_meld(meld):
        return f"lay run {gin_card(meld[0])}, {gin_card(meld[-1])}"
    kept = [other for other in gin_position(theirs)[1] if other % 13 == meld[0] % 13 and other not in meld]
    return f"lay set without {gin_card(kept[0])}" if kept else f"lay set {gin_card(meld[0]).split()[1]}"


def least_deadwood(hand):
    """After the best discard. OpenSpiel's own figure for eleven cards melds first, and is sometimes higher."""
    return min((GIN.min_deadwood([other for other in hand if other != gone]), gone) for gone in hand)


def gin_overlooked(theirs):
    phase, hand, seen = gin_position(theirs)
    legal = theirs.legal_actions()
    if phase in ("Discard", "Wall") and KNOCK not in legal and GIN.min_deadwood(hand) <= 20:
        return ["knock"] * (least_deadwood(hand)[0] <= 10)
    if phase == "Layoff" and not seen["finished_layoffs"]:
        # OpenSpiel lets a run grow by only two cards at each end.
        off = GIN.card_strings_to_card_ints(seen["layoffs"])
        melds = [GIN.card_strings_to_card_ints(meld) for meld in seen["layed_melds"][1 - theirs.current_player()]]
        runs = [meld for meld in melds if GIN.is_suit_meld(meld)]
        ends = [(end, step) for run in runs for end, step in ((min(run), -1), (max(run), 1))]
        further = {
            end + step * n
            for end, step in ends
            for n in range(3, 11)
            if all(end + step * m in off for m in range(1, n)) and (end + step * n) // 13 == end // 13
        }
        return [f"lay off {gin_card(number)}" for number in further if number in hand and number not in legal]
    return []


def gin_guide(theirs, rng):
    phase, hand, seen = gin_position(theirs)
    legal = theirs.legal_actions()
    if phase == "Draw":
        helps = least_deadwood([*hand, GIN.card_int(seen["upcard"])])[0] < GIN.min_deadwood(hand) - 5
        return [TAKE if helps else DRAW]
    if phase == "Discard":
        deadwood, discard = least_deadwood(hand)
        return [KNOCK if KNOCK in legal and (deadwood == 0 or rng.random() < 0.25) else discard]
    if phase == "Knock" and len(hand) == 11:
        return [least_deadwood(hand)[1]]
    return [action for action in legal if action != PASS]


def spades_move(theirs, player, action):
    return str(action - 52) if action >= 52 else card(*reversed(named(theirs, player, action)))


def spades_guide(theirs, rng):
    """Low bids, and low cards from the first player."""
    legal = theirs.legal_actions()
    if legal[0] >= 52:
        return legal[:5] if theirs.current_player() else legal[:2]
    return legal if theirs.current_player() else [min(legal, key=lambda action: action % 13)]


def eights_move(theirs, player, action):
    verb, *_, last = named(theirs, player, action).split() * 2
    return f"play {card(last[1], last[0])}" if verb == "Play" else SUITS[last] if verb == "Nominate" else verb.lower()


def eights_chance(players):
    def chance(outcomes):
        (_, dealer), *deal = outcomes
        cards, dealt = [card(text[-1], text[-2]) for _, text in deal], players * (7 if players == 2 else 5)
        while cards[dealt].endswith("8"):  # turned up, and put back
            del cards[dealt]
        return {"dealer": f"p{int(dealer.split()[2]) + 1}", "deck": cards}

    return chance


# OpenSpiel charges a number card by its place in the whole pack, not by its rank, and an ace as a court card.
EIGHTS_SCORED_AS_IN_OPEN_SPIEL = """
extends: crazy-eights
define:
  place(card): 4 * (position(rank, card.rank) - 2) + position(kinds, card.kind) - 1
  charge(card): 10 if card.rank == A else card.penalty if card.rank in [8, J, Q, K] else place(card) + 2
scoring:
  penalties:
    in_hand: sum(charge(card) for card in hand)
"""
CHIP = 2520  # OpenSpiel shares a pot in fractions, and any number of players can share these.


def limit_holdem(players):
    small, big, wide = CHIP, 2 * CHIP, 4 * CHIP
    theirs = {
        **{"betting": "limit", "numPlayers": players, "numRounds": 4, "numSuits": 4, "numRanks": 13},
        **{"numHoleCards": 2, "numBoardCards": "0 3 1 1"},
        "blind": f"{small} {big}" + " 0" * (players - 2),
        "firstPlayer": "3 1 1 1" if players > 2 else "1 2 2 2",
        "raiseSize": f"{big} {big} {wide} {wide}",
        # A limit game ignores `stack`, and then cannot seat over four. These values become lines of an ACPC file.
        "maxRaises": "3 4 4 4\nstack" + f" {1000 * CHIP}" * players,
    }
    return Pairing(
        f"universal_poker({','.join(f'{name}={value}' for name, value in theirs.items())})",
        f"extends: holdem\noptions: {{small_blind: {small}, big_blind: {big}, small_bet: {big}, big_bet: {wide}}}",
        lambda outcomes: {"deck": round_the_table([card(*text[-2:]) for _, text in outcomes], players, 2)},
        poker_move,
        lambda theirs, rng: [action for action in theirs.legal_actions() if action or rng.random() < 0.1],
        must_occur={
            "a showdown": "count(standing) > 1",
            "a shared pot": "count(takers) > 1",
            "all but one fold": "count(standing) == 1",
        },
    )


COLOURS = {"R": "red", "Y": "yellow", "G": "green", "W": "white", "B": "blue"}


def hanabi_hand_size(players):
    return 5 if players < 4 else 4


def hanabi_move(theirs, player, action):
    """OpenSpiel counts from the oldest card, and we from the newest. Whoever is to move has a full hand."""
    verb, *rest = named(theirs, player, action).strip("()").split()
    players = theirs.num_players()
    if verb != "Reveal":
        return f"{verb.lower()} card {hanabi_hand_size(players) - int(rest[0])}"
    friend = f"p{(player + int(rest[1])) % players + 1}"
    return f"hint colour {friend}, {COLOURS[rest[3]]}" if rest[2] == "color" else f"hint rank {friend}, {rest[3]}"


def hanabi_chance(players):
    def chance(outcomes):
        cards = [f"firework {COLOURS[text[-3]]} {text[-2]}" for _, text in outcomes]
        return {"deck": round_the_table(cards, players, hanabi_hand_size(players))}

    return chance


def hanabi_guide(theirs, rng):
    """Looks at its own cards: plays what fits, now and then errs, and else hints or discards what is spent."""
    text, legal = str(theirs), theirs.legal_actions()
    built = {colour: int(height) for colour, height in re.findall(r"(\w)(\d)", re.search("Fireworks: .*", text)[0])}
    hand = re.findall(r"^(\w)(\d) \|\|", text.partition("Cur player")[2].partition("-----")[0], re.MULTILINE)
    gaps = [int(rank) - built[colour] for colour, rank in hand]
    plays = [len(hand) + place for place, gap in enumerate(gaps) if gap == 1]
    spent = [place for place, gap in enumerate(gaps) if gap < 1 and place in legal]
    hints = [action for action in legal if action >= 2 * len(hand)]
    return None if rng.random() < 0.03 else plays or spent or hints or [a for a in legal if a < len(hand)]


PAIRINGS = {
    "kuhn": [
        Pairing("kuhn_poker", "extends: kuhn", lambda outcomes: {"deck": [COURT[n] for n, _ in outcomes]}, kuhn_move)
    ],
    "leduc": [
        Pairing(
            "leduc_poker",
            "extends: leduc",
            lambda outcomes: {"deck": [f"{COURT[n // 2]} {['hearts', 'spades'][n % 2]}" for n, _ in outcomes]},
            poker_move,
        )
    ],
    "goofspiel": [
        Pairing(
            "goofspiel",
            "extends: goofspiel",
            lambda outcomes: {"deck": [f"diamonds {n + 1}" for n, _ in outcomes]},
            lambda theirs, player, action: f"{['spades', 'clubs'][player]} {action + 1}",
        )
    ],
    "hearts": [Pairing("hearts", "extends: hearts", hearts_chance, lambda *move: card(*named(*move)))],
    "gin-rummy": [
        Pairing(
            "gin_rummy",
            "extends: gin-rummy",
            lambda outcomes: {"deck": round_the_table([gin_card(n) for n, _ in outcomes], 2, 10)},
            gin_move,
            gin_guide,
            gin_overlooked,
            {
                "a knock": "knocker != none and knocker.left_over > 0",
                "gin": "knocker != none and knocker.left_over == 0",
                "an undercut": "knocker != none and knocker.lead < 0",
                "a card laid off": "any(count(p.shown + p.laid_sets + p.laid_runs) > 10 for p in players)",
                "the wall": "count(deck) == wall",
            },
        )
    ],
    "spades": [
        Pairing(
            "spades",
            "extends: spades\noptions: {spades_break: false}",
            lambda outcomes: {"deck": [card(text[1], text[0]) for _, text in outcomes]},
            spades_move,
            spades_guide,
            must_occur={
                "a made bid": "any(player.overtricks >= 0 and player.promised > 0 for player in players)",
                "a failed bid": "min(players.overtricks) < 0",
                "a made nil": "max(players.nil_result) > 0",
                "a failed nil": "min(players.nil_result) < 0",
            },
        )
    ],
    "crazy-eights": [
        Pairing(
            f"crazy_eights(players={players})",
            EIGHTS_SCORED_AS_IN_OPEN_SPIEL,
            eights_chance(players),
            eights_move,
            lambda theirs, rng: [action for action in theirs.legal_actions() if action < 52],
            must_occur={"somebody goes out": "0 in players.penalties", "all pass": "passes > count(players)"},
        )
        for players in range(2, 6)
    ],
    "hanabi": [
        Pairing(
            f"hanabi(players={players})",
            "extends: hanabi",
            hanabi_chance(players),
            hanabi_move,
            hanabi_guide,
            must_occur={
                "the last fuse burns": "fuses == 0",
                "the deck runs out": "last_turns == 0",
                "20 points or more": "points >= 20",
                "a perfect display": "is_perfect",
            },
        )
        for players in range(2, 6)
    ],
    "holdem": [limit_holdem(players) for players in range(2, 10)],
}
