"""A small game whose cards come from sheets, and a designer who does as its messages say."""

import re

import yaml

from tests.dsl.helpers import diagnostics_of, rules_of, write

RULES = """\
name: Sample
players: 2..4
zones:
  deck: {visible: nobody}
  hand: {per: player, visible: owner}
phases:
  game:
    - shuffle deck
    - deal 1 from deck to players.hand
winner:
  most: count(hand)
"""


class Sample:
    """`sheet` is the contents of the one file, or a dict of files."""

    def __init__(self, folder, sheet, attributes="", cards=None, more=""):
        self.folder, self.attributes, self.more = folder, attributes, more
        self.files = sheet if isinstance(sheet, dict) else {"deck.csv": sheet}
        self.cards = cards or next(iter(self.files))

    @property
    def path(self):
        game = f"{RULES}attributes: {{{self.attributes}}}\ncards: {self.cards}\n{self.more}"
        return write(self.folder, {"game.yaml": game, **self.files})

    @property
    def rules(self):
        return rules_of(self.path)

    @property
    def messages(self):
        return diagnostics_of(self.path)

    @property
    def deck(self):
        """Each card's text form with its copies, for a game that gets no message."""
        rules = self.rules
        assert rules.warnings == []
        return {face.text: face.copies(4) for face in rules.faces}

    def follow(self, which):
        """Makes one of the edits to the game's file that the first message spells out."""
        edits = re.findall(r"(write|add|declare|list it as) `([^`]*: [^`]*)`( to `columns`)?", self.messages[0].help)
        verb, text, to_columns = edits[which]
        cards = yaml.safe_load(self.cards)
        if verb == "declare":
            self.attributes = ", ".join(filter(None, (self.attributes, text)))
        elif text.startswith("cards: "):
            self.cards = text.removeprefix("cards: ")
        elif verb == "list it as":
            item = yaml.safe_load(text)
            self.cards = yaml.safe_dump(
                [item if each == item["from"] else each for each in cards], default_flow_style=True
            )
        else:
            (cards["columns"] if to_columns else cards).update(yaml.safe_load(f"{{{text}}}"))
            self.cards = yaml.safe_dump(cards, default_flow_style=True)
        return self
