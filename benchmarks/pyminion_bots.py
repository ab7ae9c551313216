"""Seats pyminion's Dominion bots at our table. Their own code decides, from objects that stand in for pyminion's.

Its three Big Money bots discard their first cards when attacked. Without its own card in the kingdom, the Bandit bot
is Big Money Ultimate with sensible discards; an absent pile counts as empty here, where pyminion would stop.
"""

from types import SimpleNamespace

from pyminion.bots.examples.bandit_bot import BanditBotDecider
from pyminion.bots.examples.big_money import BigMoneyDecider
from pyminion.bots.examples.big_money_smithy import BigMoneySmithyDecider
from pyminion.bots.examples.big_money_ultimate import BigMoneyUltimateDecider
from pyminion.bots.examples.chapel_bot import ChapelBotDecider
from pyminion.bots.optimized_bot import OptimizedBotDecider
from pyminion.expansions import base
from pyminion.player import Player

from interpreter.kernel.questions import question_names
from tests.games.pyminion_table import kind

DECIDERS = {
    "Big Money": BigMoneyDecider,
    "Big Money with Smithy": BigMoneySmithyDecider,
    "Big Money Ultimate": BigMoneyUltimateDecider,
    "Bandit": BanditBotDecider,
    "Chapel": ChapelBotDecider,
}
_BASIC = (base.copper, base.silver, base.gold, base.estate, base.duchy, base.province, base.curse)
_CARDS = {kind(card): card for card in (*_BASIC, *base.base_set)}


class Rival:
    """It reads only its own cards and the supply."""

    def __init__(self, name, compiled):
        self.decider, self.layout = DECIDERS[name](), compiled.layout
        self.cards = [_CARDS[self.layout.faces[face].kind] for face in self.layout.face_of]
        self.zones = {zone.text: number for number, zone in enumerate(self.layout.zones)}
        self.cells = {cell.text: number for number, cell in self.layout.variable_cells.items()}
        self.sites, self.questions = compiled.program.sites, question_names(compiled.program)

    def __call__(self, machine, seat):
        """The number of its move. At every question that these bots meet, a move ends in a card, and `done` is last."""
        site = machine.cells[self.layout.site.base]
        stride = self.sites[site].stride
        offered = [self.cards[card] for card in machine.cells[self.layout.options.base + seat][stride - 1 :: stride]]
        card = self._card(self.questions[site], offered, machine, seat)
        return len(offered) if card is None else offered.index(card)

    def _card(self, question, valid, machine, seat):
        def cards(*zones):
            return [self.cards[card] for zone in zones for card in machine.zones[self.zones[f"p{seat + 1}.{zone}"]]]

        def pile_length(pile_name):
            return len(machine.zones[self.zones[f"supply[{pile_name.lower().replace(' ', '_')}]"]])

        player = Player(self.decider)
        player.hand.cards, player.deck.cards = cards("hand"), cards("deck", "discard", "played", "aside", "drawn")
        player.state.money, player.state.actions = (machine.cells[self.cells[name]] for name in ("coins", "actions"))
        game = SimpleNamespace(supply=SimpleNamespace(pile_length=pile_length), card_cost_reduction=0)
        if question == "purchase":
            return self.decider.buy_phase_decision(valid, player, game)
        if question == "action":
            return self.decider.action_phase_decision(valid, player, game)
        if question.endswith("effect.unwanted"):
            return next(iter(self.decider.determine_trash_cards(player.hand.cards, player, game)), None)
        if isinstance(self.decider, OptimizedBotDecider):
            return self.decider.sort_for_discard(valid, 1, player, game)[0]
        return self.decider.discard_decision("", base.militia, valid, player, game, 1, 1)[0]
