// Draws the zones of one name together: as a supply of piles, as lanes between the players, or side by side.

import { h } from "./dom.js";
import { cardAt } from "./lying.js";
import { label, parts, seatTag, spoken } from "./words.js";
import { drawZone, isPiled, named, offered, zoneBox } from "./zones.js";

const MOST_IN_A_LINE = 3;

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
  return layout.zones_by_kind.includes(parts(texts[0]).name) && texts.every((text) => isPure(view.zones[text]));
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
  if (!texts[1] || !texts.every((text) => isPiled(view.zones[text]))) return [];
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

/** Rows of cards are lined up, so that they can be compared. */
export function drawFamily(texts, scene, styleOf) {
  const isRows = texts.length > MOST_IN_A_LINE && !isPiled(scene.view.zones[texts[0]]);
  const drawn = texts.map((text) => drawZone(text, scene, { style: styleOf(text), single: true }));
  return isRows ? h(".family.rows", {}, drawn) : drawn;
}
