// Draws cards that keep their places, face up or face down: in a column, a row, a slot or a hand that faces away.

import { DRAWN_AS, back } from "./cards.js";
import { cardToken } from "./choice.js";
import { h } from "./dom.js";
import { hintOnBack, hintText, settledHints } from "./hints.js";
import { cardAt } from "./lying.js";
import { explained } from "./reader.js";

const MOST_APART = 6;

// A view lists no backs where all are alike.
export const hidden = (text, looks) =>
  back(text, text === undefined ? [...looks.backs.values()][0] : looks.backs.get(text));

export const tokenOf = ({ text, id, place }, { apart }) =>
  cardToken(text, id, apart.has(cardToken(text, id)) ? place : undefined);

const isHinted = ({ visible, hints }) => visible === "others" || hints?.some((each) => Object.keys(each).length > 0);

/** Whether every card of a zone is drawn in its place. A seat's few cards with a facing are, to show how they lie. */
export const keepsPlaces = (zone) =>
  Boolean(zone.spread || (zone.owner !== null && (isHinted(zone) || (zone.face_up && zone.size <= MOST_APART))));

/** A card that the viewer knows although it lies face down says so. */
export function placedCard(text, place, scene, style) {
  const { view, looks, targets, recent } = scene;
  const zone = view.zones[text];
  const card = zone.cards[place] && cardAt(text, place, scene);
  if (card && zone.face_up?.[place] === false) card.look.marks.push({ text: "face down", sort: "facing" });
  if (card && isHinted(zone) && zone.hints) card.look.meanings.unshift(["hints", hintText(zone.hints[place])]);
  const element = card ? DRAWN_AS[style](card.look) : hidden(zone.backs?.[place], looks);
  if (!card && isHinted(zone) && zone.hints) {
    hintOnBack(element, zone.hints[place], looks);
    explained(element, `card ${place + 1}`, hintText(zone.hints[place], zone.possible[place]));
  }
  element.classList.toggle("fresh", Boolean(recent.pointed.get(text)?.includes(place)));
  element.classList.toggle("chosen", Boolean(view.pointed?.some((at) => at.zone === text && at.position === place)));
  targets.offer(element, `blind ${text} ${place}`);
  return card && !element.matches(".target") ? targets.offer(element, tokenOf(card, scene)) : element;
}

/** A hand is numbered from its first card, as hints and moves count. Other zones have their top card last. */
export function drawPlaces(text, scene, style) {
  const zone = scene.view.zones[text];
  if (zone.size === 0) return h(".card.space");
  const cards = zone.cards.map((_, place) => placedCard(text, place, scene, style));
  if (!isHinted(zone)) {
    const overlaps = style === "cards" && (zone.spread === "down" || zone.size > MOST_APART);
    return overlaps ? h(`.cascade.${zone.spread}`, {}, cards.reverse()) : cards.reverse();
  }
  const told = (place) => zone.cards[place] && zone.hints && settledHints(zone.hints[place], scene.looks);
  return cards.map((card, place) =>
    h("figure.held-at", {}, card, h("figcaption", {}, h("i", {}, place + 1), told(place))),
  );
}
