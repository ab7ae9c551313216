// Draws one zone: as a pile, or spread out as cards or as one of their smaller forms.

import { DRAWN_AS, chip, face } from "./cards.js";
import { button, h, openDialog } from "./dom.js";
import { cardAt, cardsIn, isBorne } from "./lying.js";
import { drawPlaces, hidden, keepsPlaces, placedCard, tokenOf } from "./placed.js";
import { explained } from "./reader.js";
import { capital, fullLabel, label, meaning, parts, seatTag, spoken } from "./words.js";

const MOST_BACKS = 8;
const MOST_UNGROUPED = 6;
const MOST_SPREAD = 60;

export const knownIn = (zone) => [...zone.cards.filter(Boolean), ...zone.known];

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

/** One card, or `count` like ones, to be clicked if it is on offer. */
export const offered = (card, scene, style, count = 1) =>
  scene.targets.offer(DRAWN_AS[style](card.look, count), tokenOf(card, scene), count);

function withAttached(element, card, scene) {
  const borne = card.attached.filter(({ text, place }) => isBorne(text, place, scene));
  const drawn = borne.map(({ text, place }) => offered(cardAt(text, place, scene), scene, "chips"));
  return drawn.length > 0 ? h(".bearer", {}, element, h(".attached", {}, drawn)) : element;
}

/** Each with the number of those that are like it. */
function grouped(cards, scene) {
  const groups = new Map();
  for (const card of cards) {
    const key = card.likeness + tokenOf(card, scene);
    groups.set(key, [groups.get(key)?.[0] ?? card, (groups.get(key)?.[1] ?? 0) + 1]);
  }
  return [...groups.values()];
}

function pile(text, scene, style, faceUp) {
  const zone = scene.view.zones[text];
  if (zone.size === 0) return h(".card.space", { "data-called": spoken(parts(text).key ?? "") });
  const top = faceUp || zone.face_up ? placedCard(text, 0, scene, style) : hidden(zone.backs?.[0], scene.looks);
  if (zone.size > 1 && top.matches(".card")) top.classList.add("stack");
  return top;
}

/** The known cards that are drawn in their own zone, and not with a card that bears them. */
export const unborne = (text, scene) => cardsIn(text, scene).filter(({ place }) => !isBorne(text, place, scene));

const space = (style) => h(style === "cards" ? ".card.space" : ".tile.space");

function spread(text, scene, { style, inHand, single, room = 0 }) {
  const { looks, view } = scene;
  const zone = view.zones[text];
  const all = unborne(text, scene).slice(0, MOST_SPREAD).reverse();
  const isLong = all.length > MOST_UNGROUPED && !single;
  if (inHand || (isLong && zone.owner !== null) || (style === "minis" && !single))
    all.sort((one, other) => one.look.order - other.look.order);
  const glimpsed = !inHand && zone.owner !== null && knownIn(zone).length < zone.size;
  const chosen = inHand ? [...view.picked] : [];
  const groups =
    style === "chips" || ((isLong || style === "minis") && !inHand && !single)
      ? grouped(all, scene)
      : all.map((card) => [card, 1]);
  const cards = groups.map(([card, count]) => {
    if (!chosen.includes(card.id)) return offered(card, scene, glimpsed ? "chips" : style, count);
    chosen.splice(chosen.indexOf(card.id), 1);
    const element = DRAWN_AS[style](card.look, count);
    element.classList.add("chosen");
    return element;
  });
  markFresh(text, cards, scene);
  const unplaced = zone.cards.flatMap((id, n) => (id ? [] : [zone.backs?.[n]]));
  const unknown = unplaced.slice(zone.known.length).slice(0, MOST_BACKS);
  const backs = unknown.map((text) => hidden(text, looks));
  const spaces = Array.from({ length: Math.max(style === "cards" ? 1 : 0, room) - zone.size }, () => space(style));
  const drawn = cards.map((card, n) => withAttached(card, groups[n][0], scene));
  return [backs.length > 0 && h(".fan", {}, backs), drawn, spaces];
}

/** A seat's face-down cards are fanned if they are few, since it is then likely that their number matters. */
export const isPiled = (zone) =>
  !keepsPlaces(zone) &&
  (zone.visible === "top" || (zone.visible === "nobody" && (zone.owner === null || zone.size > MOST_UNGROUPED)));

export const named = (text, scene, called = label(text)) =>
  explained(h("span.called", {}, called), label(text), meaning(scene.guide.zones, parts(text).name));

export function zoneBox(text, scene, kind, ...content) {
  const colour = scene.looks.colours.get(spoken(parts(text).key))?.["--colour"];
  const properties = { "data-zone": text, "data-size": scene.view.zones[text].size, "--key": colour };
  const element = h(`.zone.${kind}`, { ...properties, role: "group", "aria-label": fullLabel(text) }, content);
  return scene.targets.offer(element, `zone ${text}`);
}

export function seeButton(text, scene) {
  const look = (event) => {
    event.stopPropagation();
    browse(text, scene.view.zones[text], scene.looks);
  };
  return button("see", look, { class: "see", "aria-label": `See the known cards of ${fullLabel(text)}` });
}

/**
 * `style` is a key of `DRAWN_AS`, or "folded" for the heading alone. `away` is for a seat's zone that lies away from the
 * seat, `called` stands for its name, `single` keeps like cards apart and in their order, `piled` shows only the top
 * card, and `room` is how many places to keep.
 */
export function drawZone(text, scene, how) {
  const { style, away, called } = how;
  const zone = scene.view.zones[text];
  const known = knownIn(zone).length;
  const piled = how.piled || isPiled(zone);
  const faceUp = Boolean(zone.visible === "top" || how.piled || zone.face_up?.[0] || scene.open);
  const more = !how.piled && known > (style === "folded" ? 0 : piled ? Number(faceUp) : MOST_SPREAD);
  const isGlimpsed = !how.inHand && !piled && !keepsPlaces(zone) && zone.visible !== "all" && !scene.open;
  const cards = () =>
    piled
      ? pile(text, scene, style, faceUp)
      : keepsPlaces(zone)
        ? drawPlaces(text, scene, style)
        : spread(text, scene, how);
  const next =
    scene.open && isPiled(zone) && zone.owner === null && !zone.face_up ? zone.cards.slice(1, 6).filter(Boolean) : [];
  const peek = next.map((id) => chip(scene.looks.get(id)));
  return zoneBox(
    text,
    scene,
    `${piled ? "piled" : "spread"}.as-${style}${isGlimpsed ? ".glimpsed" : ""}${keepsPlaces(zone) ? ".in-places" : ""}`,
    h(
      "h3",
      {},
      away && seatTag(zone.owner),
      named(text, scene, called ?? (zone.team ? `team's ${label(text)}` : undefined)),
      h("span.size", {}, zone.size),
      more && seeButton(text, scene),
    ),
    style !== "folded" && h(".cards", {}, cards(), peek.length > 0 && h(".peek", {}, peek)),
  );
}
