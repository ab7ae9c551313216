// Draws one zone: as a pile, as a spread of cards, or as chips.

import { back, chip, face } from "./cards.js";
import { cardToken } from "./choice.js";
import { button, h, openDialog } from "./dom.js";
import { capital, fullLabel, label, seatTag } from "./words.js";

const MOST_BACKS = 8;
const MOST_UNGROUPED = 6;
const MOST_SPREAD = 60;

const knownIn = (zone) => [...zone.cards.filter(Boolean), ...zone.known];
// A view lists no backs where all are alike.
const hidden = (text, looks) => back(text, text === undefined ? [...looks.backs.values()][0] : looks.backs.get(text));

function counted(ids) {
  const counts = new Map();
  for (const id of ids) counts.set(id, (counts.get(id) ?? 0) + 1);
  return [...counts];
}

function browse(text, zone, looks) {
  const placed = zone.cards.flatMap((id, n) => (id ? h("figure", {}, face(looks.get(id)), n + 1) : []));
  const loose = zone.known.map((id) => h("figure", {}, face(looks.get(id)), "somewhere"));
  const note = `You know ${placed.length + loose.length} of its ${zone.size} cards. They are numbered from the top.`;
  openDialog(capital(fullLabel(text)), h("p", {}, note), h(".gallery", {}, placed, loose));
}

function pile(text, zone, { looks, targets }, faceUp) {
  if (zone.size === 0) return h(".card.space");
  const id = faceUp && zone.cards[0];
  const top = id ? targets.offer(face(looks.get(id)), cardToken(text, id)) : hidden(zone.backs?.[0], looks);
  if (zone.size > 1) top.classList.add("stack");
  return top;
}

function spread(text, zone, { looks, targets, view }, style) {
  const ids = knownIn(zone).slice(0, MOST_SPREAD).reverse();
  const grouped = style !== "hand" && ids.length > MOST_UNGROUPED;
  const sorted = style === "hand" || (grouped && zone.owner !== null);
  if (sorted) ids.sort((one, other) => looks.get(one).order - looks.get(other).order);
  const glimpsed = style === "cards" && zone.owner !== null && knownIn(zone).length < zone.size;
  const chosen = style === "hand" ? [...view.picked] : [];
  const cards = (grouped || style === "chips" ? counted(ids) : ids.map((id) => [id, 1])).map(([id, count]) => {
    const card = (style === "chips" || glimpsed ? chip : face)(looks.get(id), count);
    if (chosen.includes(id)) {
      chosen.splice(chosen.indexOf(id), 1);
      card.classList.add("chosen");
      return card;
    }
    return targets.offer(card, cardToken(text, id), count);
  });
  const unplaced = zone.cards.flatMap((id, n) => (id ? [] : [zone.backs?.[n]]));
  const unknown = unplaced.slice(zone.known.length).slice(0, MOST_BACKS);
  const backs = unknown.map((text) => hidden(text, looks));
  if (zone.size === 0 && style !== "chips") return h(".card.space");
  return [backs.length > 0 && h(".fan", {}, backs), cards];
}

/** `style` is "cards", "hand" or "chips". `apart` is for a seat's zone that lies away from the seat. */
export function drawZone(text, scene, style, apart = false) {
  const zone = scene.view.zones[text];
  const known = knownIn(zone).length;
  const piled = zone.visible === "top" || (zone.visible === "nobody" && zone.owner === null);
  const faceUp = zone.visible === "top" || scene.open;
  const more = piled ? known > (faceUp ? 1 : 0) : known > MOST_SPREAD;
  const look = (event) => {
    event.stopPropagation();
    browse(text, zone, scene.looks);
  };
  const peek =
    scene.open &&
    piled &&
    zone.cards
      .slice(1, 6)
      .filter(Boolean)
      .map((id) => chip(scene.looks.get(id)));
  const element = h(
    `.zone.${piled ? "piled" : "spread"}.as-${style}`,
    { "data-zone": text, "data-size": zone.size, role: "group", "aria-label": fullLabel(text) },
    h(
      "h3",
      {},
      apart && seatTag(zone.owner),
      label(text),
      h("span.size", {}, zone.size),
      more && button("see", look, { class: "see", "aria-label": `See the known cards of ${fullLabel(text)}` }),
    ),
    h(
      ".cards",
      {},
      piled ? pile(text, zone, scene, faceUp) : spread(text, zone, scene, style),
      peek?.length > 0 && h(".peek", {}, peek),
    ),
  );
  return scene.targets.offer(element, `zone ${text}`);
}
