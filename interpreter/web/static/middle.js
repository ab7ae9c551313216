// The middle of the table: the shared zones, and those of the seats that belong between the players.

import { chip, face } from "./cards.js";
import { byId, fill, h } from "./dom.js";
import { drawFamily, drawLanes, drawSupply, families, isSupply, lanesOf } from "./families.js";
import { clockwise, inHand, isAskedOf, isOffered, zonesOf } from "./places.js";
import { seatTag, tagged } from "./words.js";
import { drawZone, isPiled } from "./zones.js";

const sharedZones = (view) => zonesOf(view, null).filter((text) => !view.zones[text].reserve);
const hasState = ({ layout }) => Object.keys(layout.card_variables).length > 0;

/**
 * Where no shared zone lies face up, each seat's first face-up zone moves to the middle, as a trick would. Where cards
 * have state, a quiet zone does not count: they only pass through it.
 */
function centred(scene) {
  const { view, layout } = scene;
  const isPassage = ({ name }) => hasState(scene) && layout.quiet_zones.includes(name);
  const isShown = (zone) => zone.visible !== "nobody" && !isPassage(zone);
  if (sharedZones(view).some((text) => isShown(view.zones[text]))) return [];
  const faceUp = (seat) => (text) => view.zones[text].visible === "all" && !inHand(view, seat).includes(text);
  return clockwise(view).flatMap((seat) => zonesOf(view, seat).find(faceUp(seat)) ?? []);
}

/** The seats' zones that are drawn in the middle. */
export function awayFromSeats(scene) {
  const { view } = scene;
  const lanes = families(sharedZones(view)).flatMap((texts) => lanesOf(texts, view, clockwise(view)));
  return [...centred(scene), ...lanes.flat()];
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
  const { view, recent, looks } = scene;
  const faceDown = (text) => view.zones[text].visible === "nobody";
  const hasPlace = (text) =>
    view.zones[text].size > 0 || isOffered(text, scene) || (!faceDown(text) && recent.used.has(text));
  const shared = families(sharedZones(view)).filter(
    (texts) => texts.some(hasPlace) || (texts[1] && !faceDown(texts[0])),
  );
  shared.sort(([one], [other]) => (faceDown(other) - faceDown(one)) * (tiled === undefined ? 1 : -1));
  const supply = shared.find((texts) => isSupply(texts, scene));
  const spread = shared.flat().filter((text) => !isPiled(view.zones[text]));
  const style = (text) => {
    if (supply && !isAskedOf(text, scene)) return isPiled(view.zones[text]) || fold ? "folded" : "chips";
    if (cramped && faceDown(text) && !scene.open) return "folded";
    if (tiled === undefined) return "cards";
    if (isPiled(view.zones[text])) return faceDown(text) && !scene.open ? "chips" : "cards";
    return spread.indexOf(text) < tiled || isAskedOf(text, scene) ? "tiles" : "chips";
  };
  const terse = tiled === undefined ? "cards" : tiled > 2 ? "tiles" : "briefs";
  const drawShared = (texts) => {
    if (texts === supply) return drawSupply(texts, scene, terse);
    const lanes = lanesOf(texts, view, clockwise(view));
    return lanes.length > 0 ? drawLanes(texts, lanes, scene) : drawFamily(texts, scene, style);
  };
  const trick = recent.trick && drawTrick(recent.trick, looks);
  const seats = centred(scene);
  if (seats.length === 0 || !hasState(scene)) {
    const played = seats.map((text) =>
      drawZone(text, scene, { style: tiled === 0 ? "chips" : style(text), away: true }),
    );
    return fill(byId("middle"), shared.map(drawShared), played, trick);
  }
  // Cards with state face each other across the table.
  const sides = seats.map((text) => drawZone(text, scene, { style: terse, away: true, single: true }));
  const arena = h(".arena", {}, h(".side", {}, sides.slice(0, -1)), h(".side", {}, sides.at(-1)));
  const inUse = shared.filter((texts) => texts.some((text) => view.zones[text].size > 0 || isOffered(text, scene)));
  return fill(byId("middle"), arena, inUse.map(drawShared), trick);
}
