// The middle of the table: the shared zones, and those of the seats that belong between the players.

import { chip, face } from "./cards.js";
import { byId, fill, h } from "./dom.js";
import { drawFamily, drawGrid, drawLanes, drawSupply, families, isBuiltUp, isSupply, lanesOf } from "./families.js";
import { clockwise, inHand, isAskedOf, isOffered, zonesOf } from "./places.js";
import { seatTag, tagged } from "./words.js";
import { drawZone, isPiled } from "./zones.js";

const sharedZones = (view) => zonesOf(view, null).filter((text) => !view.zones[text].reserve);
const isFaceDown = ({ visible, face_up, grid }) => visible === "nobody" && !face_up && !grid;
const hasState = ({ layout }) => Object.keys(layout.card_variables).length > 0;

/**
 * Where no shared zone lies face up, each seat's first face-up zone moves to the middle, as a trick would. Where cards
 * have state, a quiet zone does not count: they only pass through it.
 */
function centred(scene) {
  const { view, layout } = scene;
  const isPassage = ({ name }) => hasState(scene) && layout.quiet_zones.includes(name);
  const isShown = (zone) => !isFaceDown(zone) && !isPassage(zone);
  if (sharedZones(view).some((text) => isShown(view.zones[text]))) return [];
  const isLoose = ({ visible, grid, team }) => visible === "all" && !grid && !team;
  const faceUp = (seat) => (text) => isLoose(view.zones[text]) && !inHand(view, seat).includes(text);
  return clockwise(view).flatMap((seat) => zonesOf(view, seat).find(faceUp(seat)) ?? []);
}

/** The viewer's grids, and with them a hand that only ever holds the card being laid. */
function ownLayout({ view, recent }) {
  const slots = view.seat === null ? [] : zonesOf(view, view.seat).filter((text) => view.zones[text].grid);
  const held = slots.length > 0 ? inHand(view, view.seat) : [];
  return [...(held.every((text) => recent.largest.get(text) <= 1) ? held : []), ...slots];
}

/** The seats' zones that are drawn in the middle. */
export function awayFromSeats(scene) {
  const { view } = scene;
  const lanes = families(sharedZones(view)).flatMap((texts) => lanesOf(texts, view, clockwise(view)));
  return [...centred(scene), ...lanes.flat(), ...ownLayout(scene)];
}

/** The last trick stays in sight until the next one is over. */
function drawTrick({ title, laid, said }, looks) {
  const drawn = ([seat, { ids }]) =>
    h(
      "figure",
      {},
      seatTag(seat),
      ids.map((id) => (looks.wordy ? chip : face)(looks.get(id))),
    );
  const sentences = said.map(({ sentence }) => h("p", {}, tagged(sentence)));
  return h(".zone", { id: "trick" }, h("h3", {}, `Before: ${title}`), h(".cards", {}, laid.map(drawn)), sentences);
}

/** `tiled` is how many of the spread zones are drawn as tiles; without it, all are drawn as cards. */
export function drawMiddle(scene, { tiled, cramped, fold }) {
  const { view, recent, looks, layout } = scene;
  const faceDown = (text) => isFaceDown(view.zones[text]);
  const hasPlace = (text) =>
    view.zones[text].size > 0 ||
    isOffered(text, scene) ||
    (faceDown(text) ? recent.drawnFrom : recent.used).has(text) ||
    view.zones[text].face_up;
  const shared = families(sharedZones(view)).filter(
    (texts) => texts.some(hasPlace) || (texts[1] && !faceDown(texts[0])),
  );
  shared.sort(([one], [other]) => (faceDown(other) - faceDown(one)) * (tiled === undefined ? 1 : -1));
  const supply = shared.find((texts) => isSupply(texts, scene));
  const spread = shared.flat().filter((text) => !isPiled(view.zones[text]));
  const isDrawnFrom = (text) => Object.values(layout.sources).includes(text);
  const isBuilding = shared.some((texts) => isBuiltUp(texts, scene));
  const style = (text) => {
    if (supply && !isAskedOf(text, scene)) return isPiled(view.zones[text]) || fold ? "folded" : "chips";
    // Cards that are only ever put away should not look like a deck.
    const isAside = cramped
      ? !isDrawnFrom(text)
      : !recent.sources.has(text) && !isDrawnFrom(text) && !isOffered(text, scene);
    if (faceDown(text) && isAside && !scene.open) return "folded";
    if (faceDown(text) && cramped && !scene.open && !isBuilding) return "chips";
    if (isBuilding && spread.includes(text) && !view.zones[text].spread && !isAskedOf(text, scene)) return "minis";
    if (tiled === undefined) return "cards";
    if (isPiled(view.zones[text])) return faceDown(text) && !scene.open ? "chips" : "cards";
    return spread.indexOf(text) < tiled || isAskedOf(text, scene) ? "tiles" : "chips";
  };
  const terse = tiled === undefined ? "cards" : tiled > 2 ? "tiles" : "briefs";
  const drawShared = (texts) => {
    if (texts === supply) return drawSupply(texts, scene, terse);
    if (view.zones[texts[0]].grid) return drawGrid(texts, scene, terse);
    const lanes = lanesOf(texts, view, clockwise(view));
    return lanes.length > 0 ? drawLanes(texts, lanes, scene) : drawFamily(texts, scene, style);
  };
  const trick = recent.trick && drawTrick(recent.trick, looks);
  const seats = centred(scene);
  const own = families(ownLayout(scene)).map((texts) =>
    view.zones[texts[0]].grid
      ? drawGrid(texts, scene, terse)
      : drawZone(texts[0], scene, { style: "cards", inHand: true }),
  );
  const columns = shared.find((texts) => view.zones[texts[0]].spread === "down" && texts[1]);
  byId("middle").style.setProperty("--across", columns?.length ?? 1);
  if (seats.length === 0 || !hasState(scene)) {
    const played = seats.map((text) =>
      drawZone(text, scene, { style: tiled === 0 ? "chips" : style(text), away: true }),
    );
    return fill(byId("middle"), shared.map(drawShared), played, own, trick);
  }
  // Cards with state face each other across the table.
  const sides = seats.map((text) => drawZone(text, scene, { style: terse, away: true, single: true }));
  const arena = h(".arena", {}, h(".side", {}, sides.slice(0, -1)), h(".side", {}, sides.at(-1)));
  const inUse = shared.filter((texts) => texts.some((text) => view.zones[text].size > 0 || isOffered(text, scene)));
  return fill(byId("middle"), arena, inUse.map(drawShared), own, trick);
}
