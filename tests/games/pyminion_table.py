"""Plays Dominion in pyminion at random, and writes down its shuffles, choices and positions in our words.

Where pyminion departs from the printed rules, a few lines here put it right. docs/games.md lists those.
"""

from collections import Counter, deque

from pyminion.core import Deck, Pile
from pyminion.expansions import base
from pyminion.game import Game
from pyminion.player import Player

MOST_TURNS = 400


def kind(card):
    return card.name.lower().replace(" ", "_")


class Chooser:
    """Random, but keen on actions and on dear cards, so that cards meet each other. `said` has (options, move)."""

    def __init__(self, rng):
        self.rng, self.said, self.calls = rng, deque(), 0

    def _one(self, verb, cards, chosen, may_stop):
        self.calls += 1
        if cards:
            options = {f"{verb} {kind(card)}".strip() for card in cards} | ({"done"} if may_stop else set())
            self.said.append((options, f"{verb} {kind(chosen)}".strip() if chosen else "done"))
        return chosen

    def _several(self, cards, least, most):
        left, picks = list(cards), []
        most = len(left) + 1 if most < 0 else most
        while left and len(picks) < most:
            stops = len(picks) >= least and self.rng.random() < 0.45
            if not self._one("", left, None if stops else (card := self.rng.choice(left)), len(picks) >= least):
                break
            picks.append(card)
            left.remove(card)
        return picks

    def action_phase_decision(self, cards, player, game):
        return self._one("play", cards, self.rng.choice(cards) if self.rng.random() < 0.95 else None, True)

    def treasure_phase_decision(self, cards, player, game):
        return list(cards)

    def buy_phase_decision(self, valid_cards, player, game):
        weights = [(1 + card.get_cost(player, game)) ** 2 for card in valid_cards]
        return self._one("buy", valid_cards, self.rng.choices([*valid_cards, None], [*weights, 3])[0], True)

    def multi_play_decision(self, valid_cards, **_):
        return self._one("", valid_cards, self.rng.choice(valid_cards), True)

    def discard_decision(self, valid_cards, min_num_discard=0, max_num_discard=-1, **_):
        return self._several(valid_cards, min_num_discard, max_num_discard)

    def trash_decision(self, valid_cards, min_num_trash, max_num_trash, card, **_):
        picks = self._several(valid_cards, min_num_trash, max_num_trash)
        self.looked_at = valid_cards if card.name == "Sentry" else None
        return picks

    def gain_decision(self, valid_cards, **_):
        if not valid_cards:
            raise NothingToGain
        return self._several(valid_cards, 1, 1)

    def topdeck_decision(self, valid_cards, min_num_topdeck, card, **_):
        if card.name == "Bureaucrat":
            return [self._one("put back", valid_cards, self.rng.choice(valid_cards), False)]
        return self._several(valid_cards, min_num_topdeck, 1)

    def binary_decision(self, card, player, relevant_cards=None, **_):
        yes = self.rng.random() < 0.6
        if card.name == "Sentry":
            self._one("", self.looked_at, self.looked_at[0 if yes else 1], False)
        else:
            about = {"Moneylender": [base.copper], "Vassal": player.discard_pile.cards[-1:]}.get(card.name)
            (subject,) = about or relevant_cards
            self._one("", [subject], subject if yes else None, True)
        return yes


class NothingToGain(Exception):
    pass


class Seat(Player):
    def __init__(self, rng, name, shuffles):
        super().__init__(Chooser(rng), player_id=name)
        self.merchants = 0

        def shuffle():
            rng.shuffle(self.deck.cards)
            shuffles.append({f"{name}.deck": [kind(card) for card in reversed(self.deck.cards)]})

        self.deck = Deck()
        self.deck.shuffle = shuffle

    def is_attacked(self, player, attack_card, game):
        """pyminion asks once for each moat."""
        moats = [card for card in self.hand.cards if card is base.moat]
        blocks = moats and self.decider.rng.random() < 0.7
        return not self.decider._one("block with", moats, base.moat if blocks else None, True)

    def multi_play(self, card, game, state, generic_play=True):
        self.merchants += card is base.merchant
        return super().multi_play(card, game, state, generic_play)

    def start_treasure_phase(self, game):
        """A merchant that is played twice gives its coin twice."""
        self.state.money += self.merchants // 2 * (base.silver in self.hand.cards)
        self.merchants = 0
        super().start_treasure_phase(game)


class Library(base.Library):
    def play(self, player, game, generic_play=True):
        """pyminion loses the cards that were set aside if the deck and the discards run out."""
        before = Counter(player.get_all_cards())
        super().play(player, game, generic_play)
        player.discard_pile.cards += (before - Counter(player.get_all_cards())).elements()


def _with_nothing_to_pick(card_class):
    class Card(card_class):
        def play(self, player, game, generic_play=True):
            """pyminion fails where there is no card to trash or to gain."""
            if card_class is base.Remodel and len(player.hand) == generic_play:
                return self.generic_play(player) if generic_play else None
            try:
                return super().play(player, game, generic_play)
            except NothingToGain:
                if card_class is not base.Workshop:
                    name = player.decider.said[-1][1]
                    player.trash(next(card for card in player.hand.cards if kind(card) == name), game.trash)
                return None

    return Card()


_MENDED = [Library(), *map(_with_nothing_to_pick, (base.Remodel, base.Mine, base.Workshop))]
KINGDOM = list({card.name: card for card in (*base.base_set, *_MENDED)}.values())


class Table:
    def __init__(self, rng, players):
        self.shuffles, self.kingdom = [], rng.sample(KINGDOM, 10)
        self.seats = [Seat(rng, f"p{seat + 1}", self.shuffles) for seat in range(players)]
        self.game = Game(self.seats[:], [KINGDOM], self.kingdom, random_order=False, log_stdout=False)
        self.game.start()
        piles = self.game.supply.piles
        piles[:] = [Pile([base.gardens] * (8 if players == 2 else 12)) if p.name == "Gardens" else p for p in piles]

    def turns(self):
        """Plays the game, and stops after each turn."""
        for turn in range(MOST_TURNS):
            seat = turn % len(self.seats)
            self.game.players = self.seats[seat:] + self.seats[:seat]  # Attacks go round from the attacker's left.
            self.seats[seat].take_turn(self.game)
            yield
            if self.game.is_over():
                return

    def position(self):
        """Decks in order, top first. No card can depend on the order of another zone."""
        zones = {f"supply[{pile.name.lower().replace(' ', '_')}]": pile.cards for pile in self.game.supply.piles}
        zones["trash"] = self.game.trash.cards
        for seat in self.seats:
            zones |= {f"{seat}.hand": seat.hand.cards, f"{seat}.discard": seat.discard_pile.cards}
            zones[f"{seat}.played"] = seat.playmat.cards
        position = {name: sorted(map(kind, cards)) for name, cards in zones.items()}
        position |= {f"{seat}.deck": [kind(card) for card in reversed(seat.deck.cards)] for seat in self.seats}
        return {name: cards for name, cards in position.items() if cards}
