// Draws one zone: as a pile, or spread out as cards, tiles or chips.

import { back, chip, face, tile } from "./cards.js";
import { cardToken } from "./choice.js";
import { button, h, openDialog } from "./dom.js";
import { explained } from "./reader.js";
import { capital, fullLabel, label, meaning, seatTag } from "./words.js";

const MOST_BACKS = 8;
const MOST_UNGROUPED = 6;
const MOST_SPREAD = 60;
const DRAWN_AS = { cards: face, tiles: tile, chips: chip };

export const knownIn = (zone) => [...zone.cards.filter(Boolean), ...zone.known];
// A view lists no backs where all are alike.
const hidden = (text, looks) => back(text, text === undefined ? [...looks.backs.values()][0] : looks.backs.get(text));

export function tally(ids) {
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

/** Marks the cards that have come since the viewer's last move, with the seat that they came from. */
function markFresh(text, cards, { recent, view }) {
  const fresh = recent.fresh.filter(({ zone }) => zone === text);
  if (fresh.length === view.zones[text].size && fresh.every(({ seat }) => seat === null)) return;
  const unmarked = cards.toReversed();
  for (const { id, seat } of fresh.toReversed()) {
    const [card] = unmarked.splice(unmarked.findIndex((each) => each.dataset.card === id) >>> 0, 1);
    card?.classList.add("fresh");
    if (seat !== null) card?.append(h("span.from", {}, seatTag(seat)));
  }
}

function pile(text, zone, { looks, targets }, faceUp) {
  if (zone.size === 0) return h(".card.space");
  const id = faceUp && zone.cards[0];
  const top = id ? targets.offer(face(looks.get(id)), cardToken(text, id)) : hidden(zone.backs?.[0], looks);
  if (zone.size > 1) top.classList.add("stack");
  return top;
}

function spread(text, zone, scene, { style, inHand }) {
  const { looks, targets, view } = scene;
  const ids = knownIn(zone).slice(0, MOST_SPREAD).reverse();
  const grouped = style === "chips" || (!inHand && ids.length > MOST_UNGROUPED);
  const sorted = inHand || (ids.length > MOST_UNGROUPED && zone.owner !== null);
  if (sorted) ids.sort((one, other) => looks.get(one).order - looks.get(other).order);
  const glimpsed = !inHand && zone.owner !== null && knownIn(zone).length < zone.size;
  const chosen = inHand ? [...view.picked] : [];
  const cards = (grouped ? tally(ids) : ids.map((id) => [id, 1])).map(([id, count]) => {
    const card = (glimpsed ? chip : DRAWN_AS[style])(looks.get(id), count);
    if (chosen.includes(id)) {
      chosen.splice(chosen.indexOf(id), 1);
      card.classList.add("chosen");
      return card;
    }
    return targets.offer(card, cardToken(text, id), count);
  });
  markFresh(text, cards, scene);
  const unplaced = zone.cards.flatMap((id, n) => (id ? [] : [zone.backs?.[n]]));
  const unknown = unplaced.slice(zone.known.length).slice(0, MOST_BACKS);
  const backs = unknown.map((text) => hidden(text, looks));
  if (zone.size === 0 && style === "cards") return h(".card.space");
  return [backs.length > 0 && h(".fan", {}, backs), cards];
}

export const isPiled = (zone) => zone.visible === "top" || (zone.visible === "nobody" && zone.owner === null);

/** `style` is a key of `DRAWN_AS`. `apart` is for a seat's zone that lies away from the seat. */
export function drawZone(text, scene, { style, inHand, apart }) {
  const zone = scene.view.zones[text];
  const known = knownIn(zone).length;
  const piled = isPiled(zone);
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
      explained(h("span", {}, label(text)), label(text), meaning(scene.guide.zones, zone.name)),
      h("span.size", {}, zone.size),
      more && button("see", look, { class: "see", "aria-label": `See the known cards of ${fullLabel(text)}` }),
    ),
    h(
      ".cards",
      {},
      piled ? pile(text, zone, scene, faceUp) : spread(text, zone, scene, { style, inHand }),
      peek?.length > 0 && h(".peek", {}, peek),
    ),
  );
  return scene.targets.offer(element, `zone ${text}`);
}
