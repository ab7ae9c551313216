// Draws the zones of one name together: as a supply of piles, a grid, columns, lanes between the players, or rows.

import { h } from "./dom.js";
import { cardAt } from "./lying.js";
import { isOffered } from "./places.js";
import { label, parts, seatTag, spoken } from "./words.js";
import { placedCard } from "./placed.js";
import { drawZone, isPiled, knownIn, named, offered, seeButton, zoneBox } from "./zones.js";

const MOST_IN_A_LINE = 3;
const MOST_KEPT = 6; // A zone that has held no more cards keeps their places, so that its neighbours stay where they are.

/** The zones in runs of one name and owner. A zone without a key is alone in its run. */
export function families(texts) {
  const found = new Map();
  for (const text of texts) {
    const { owner, name } = parts(text);
    found.set(`${owner} ${name}`, [...(found.get(`${owner} ${name}`) ?? []), text]);
  }
  return [...found.values()];
}

const keyOf = (text) => spoken(parts(text).key);
const heading = (texts, scene) => h("h3", {}, named(texts[0], scene, label(parts(texts[0]).name)));

/** A pile for each kind of card, each of which holds nothing else. */
export function isSupply(texts, { view, layout }) {
  const isPure = ({ cards, visible }) => visible === "all" && new Set(cards).size <= 1;
  return layout.supplies.includes(parts(texts[0]).name) && texts.every((text) => isPure(view.zones[text]));
}

/** Only the piles that are in this game are drawn. One that has run out keeps its place. */
export function drawSupply(texts, scene, style) {
  const { view, recent } = scene;
  const drawn = (text) => {
    const { size } = view.zones[text];
    const top = size > 0 ? offered(cardAt(text, 0, scene), scene, style) : h(".spent", {}, keyOf(text));
    return zoneBox(text, scene, `stock.as-${style}`, top, h("span.size", { title: "Cards left" }, size));
  };
  const used = texts.filter((text) => view.zones[text].size > 0 || recent.used.has(text));
  return h(`.family.supply.of-${style}`, { "--members": used.length }, heading(texts, scene), used.map(drawn));
}

/** Each seat's face-up zones that have the same keys as these shared ones, in the order of the seats given. */
export function lanesOf(texts, view, seats) {
  const keys = (family) => family.map((text) => parts(text).key).join();
  const isMatch = (family) => keys(family) === keys(texts) && view.zones[family[0]].visible === "all";
  const own = (seat) => families(Object.keys(view.zones).filter((text) => view.zones[text].owner === seat));
  if (!texts[1] || view.zones[texts[0]].grid || !texts.every((text) => isPiled(view.zones[text]))) return [];
  return seats.flatMap((seat) => own(seat).filter(isMatch).slice(0, 1));
}

/** A column for each key, with the shared pile between the last seat's cards and the others'. */
export function drawLanes(texts, lanes, scene) {
  const row = (family) => [
    h("h3", {}, seatTag(parts(family[0]).owner), named(family[0], scene, label(parts(family[0]).name))),
    family.map((text) => drawZone(text, scene, { style: "minis", single: true })),
  ];
  const piles = [
    heading(texts, scene),
    texts.map((text) => drawZone(text, scene, { style: "cards", called: keyOf(text) })),
  ];
  return h(".family.lanes", { "--members": texts.length }, lanes.slice(0, -1).map(row), piles, row(lanes.at(-1)));
}

/** A grid that grows is drawn as far as it has cards, or slots on offer. */
export function drawGrid(texts, scene, style) {
  const { view, recent } = scene;
  const zones = texts.map((text) => ({ ...view.zones[text], text }));
  const isUsed = ({ text, size, grid }) => !grid.open || size > 0 || isOffered(text, scene);
  const used = zones.filter(isUsed);
  const [rows, columns] = ["row", "column"].map((key) => used.map((zone) => zone[key]));
  const [top, left] = [rows, columns].map((all) => Math.min(...all) - 1);
  const slot = ({ text, size, row, column }) => {
    const card = size > 0 ? placedCard(text, 0, scene, style) : h(".card.space");
    if (size > 0 && recent.fresh.some(({ zone }) => zone === text)) card.classList.add("fresh");
    const more = size > 1 && h("span.more", {}, size, knownIn(view.zones[text]).length > 1 && seeButton(text, scene));
    const box = zoneBox(text, scene, "slot", card, more);
    box.style.gridArea = `${row - top} / ${column - left}`;
    return box;
  };
  return h(`.family.grid.as-${style}`, {}, heading(texts, scene), h(".slots", {}, used.map(slot)));
}

/** Zones for each value that are built up card by card in the order of the deck. Their top cards say it all. */
export function isBuiltUp(texts, { view, looks, layout }) {
  const isRun = ({ cards, visible, spread }) =>
    visible === "all" && !spread && cards.every((id, n) => looks.get(id).order === looks.get(cards[0]).order - n);
  return (
    !looks.wordy && layout.by_value.includes(parts(texts[0]).name) && texts.every((text) => isRun(view.zones[text]))
  );
}

/** Rows of cards are lined up, so that they can be compared. */
export function drawFamily(texts, scene, styleOf) {
  const first = scene.view.zones[texts[0]];
  const together = (kind, how) =>
    h(
      `.family.${kind}`,
      { "--members": texts.length },
      heading(texts, scene),
      texts.map((text) => drawZone(text, scene, { style: "cards", called: keyOf(text), ...how })),
    );
  if (first.spread === "down" && texts[1]) return together("columns");
  if (isBuiltUp(texts, scene)) return together("built", { piled: true });
  const drawn = texts.map((text) => {
    const style = styleOf(text);
    const room = scene.looks.wordy && !texts[1] && style !== "chips" && scene.recent.largest.get(text);
    return drawZone(text, scene, { style, single: Boolean(texts[1]), room: room <= MOST_KEPT ? room : 0 });
  });
  return texts.length > MOST_IN_A_LINE && !isPiled(first) ? h(".family.rows", {}, drawn) : drawn;
}
