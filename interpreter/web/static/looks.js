// Takes in the looks that the server has worked out, which are also those of printed cards.

import { label, meaning, spoken } from "./words.js";

const MOST_SHARING = 8; // A text on more numbered cards than this is a rule, and shows only on the enlarged card.

const properties = ({ colour, on_colour, deep }) => ({ "--colour": colour, "--on-colour": on_colour, "--deep": deep });

/** What the guide says of each thing that is printed on a card. */
function meanings({ attributes, printed }, guide) {
  const shown = Object.entries({ ...attributes, ...printed }).filter(([, value]) => value && value.length !== 0);
  return shown
    .map(([name, value]) => {
      const own = meaning(guide.values, value);
      const said = value === true ? "" : ` ${spoken([value].flat().join(", "))}`;
      return own ? [label(String(value)), own] : [spoken(name) + said, meaning(guide.attributes, name)];
    })
    .filter(([, text]) => text);
}

/** A price is drawn as a coin, and not among the symbols. */
function priced({ attributes }, { symbols }) {
  const name = ["cost", "price"].find((each) => Number.isInteger(attributes[each]));
  if (!name) return {};
  return { price: { name, value: attributes[name] }, symbols: symbols.filter((text) => !text.startsWith(`${name} `)) };
}

/**
 * A map from each card's id to its look. Its `backs` maps what is written on a back to that back's paint, its
 * `colours` has the paint for each colour word, and it is `wordy` if most cards have to be read.
 */
export function looksOf(cards, guide) {
  const sharing = new Map();
  for (const { text } of cards) sharing.set(text, (sharing.get(text) ?? 0) + 1);
  const hasOneKind = cards.every(({ kind }) => kind === cards[0].kind);
  const lookOf = ({ look, ...card }, order) => {
    const suited = look.numbered && look.glyph && look.name.toLowerCase() === card.kind;
    return {
      ...card,
      ...look,
      ...priced(card, look),
      ...(suited && { suited, title: look.short }),
      isTextShared: look.numbered && sharing.get(card.text) > MOST_SHARING,
      isNumberAlone: look.numbered && !look.glyph && hasOneKind,
      order,
      marks: [],
      changes: [],
      paint: properties(look.paint),
      meanings: meanings(card, guide),
    };
  };
  const looks = new Map(cards.map((card, order) => [card.id, lookOf(card, order)]));
  looks.backs = new Map(cards.map(({ back, look }) => [back, properties(look.back_paint)]));
  looks.colours = new Map(cards.map(({ look }) => [look.colour, properties(look.paint)]));
  looks.wordy = 2 * cards.filter(({ text, look }) => text && !look.numbered).length > cards.length;
  return looks;
}
