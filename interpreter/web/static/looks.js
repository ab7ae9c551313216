// Takes in the looks that the server has worked out, which are also those of printed cards.

const properties = ({ colour, on_colour, deep }) => ({ "--colour": colour, "--on-colour": on_colour, "--deep": deep });

/** A map from each card's id to its look. Its `backs` maps what is written on a back to that back's paint. */
export function looksOf(cards) {
  const looks = new Map(
    cards.map(({ look, ...card }, order) => [card.id, { ...card, ...look, order, paint: properties(look.paint) }]),
  );
  looks.backs = new Map(cards.map(({ back, look }) => [back, properties(look.back_paint)]));
  return looks;
}
