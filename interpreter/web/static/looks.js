// Takes in the looks that the server has worked out, which are also those of printed cards.

import { meaning, spoken } from "./words.js";

const properties = ({ colour, on_colour, deep }) => ({ "--colour": colour, "--on-colour": on_colour, "--deep": deep });

/** What the guide says of each thing that is printed on a card. */
function meanings({ attributes, printed }, guide) {
  const shown = Object.entries({ ...attributes, ...printed }).filter(([, value]) => value && value.length !== 0);
  return shown
    .map(([name, value]) => {
      const own = meaning(guide.values, value);
      const said = value === true ? "" : ` ${spoken([value].flat().join(", "))}`;
      return own ? [spoken(value), own] : [spoken(name) + said, meaning(guide.attributes, name)];
    })
    .filter(([, text]) => text);
}

/**
 * A map from each card's id to its look. Its `backs` maps what is written on a back to that back's paint, and it is
 * `wordy` if most cards have to be read.
 */
export function looksOf(cards, guide) {
  const looks = new Map(
    cards.map(({ look, ...card }, order) => [
      card.id,
      { ...card, ...look, order, paint: properties(look.paint), meanings: meanings(card, guide) },
    ]),
  );
  looks.backs = new Map(cards.map(({ back, look }) => [back, properties(look.back_paint)]));
  looks.wordy = 2 * cards.filter(({ text, look }) => text && !look.numbered).length > cards.length;
  return looks;
}
