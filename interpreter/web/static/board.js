// Lays out the seats and the hand around the middle of the table, and shrinks the cards until they fit.

import { byId, fill, h, isPhone } from "./dom.js";
import { facts } from "./facts.js";
import { drawGrid, families } from "./families.js";
import { awayFromSeats, drawMiddle } from "./middle.js";
import { keepsPlaces } from "./placed.js";
import { clockwise, inHand, isAskedOf, isOffered, zonesOf } from "./places.js";
import { occupant } from "./seats.js";
import { seatHue, seatName, seatTag, tagged } from "./words.js";
import { drawZone, isPiled, unborne } from "./zones.js";

const MOST_UNFOLDED = { rival: 4, own: 12 };
const NARROWEST_HELD = 47; // with its gap, for a finger
const SEAT_HEADING = 30;
const WIDTHS = [124, 112, 102, 92, 84, 76, 68, 62, 56, 50, 44];
const LEGIBLE = 92; // the narrowest card whose text can be read
const between = (least, most) => WIDTHS.filter((width) => least <= width && width <= most);

/**
 * Ways to draw the board, roomiest first. What lies at a seat and is not drawn as cards is drawn as chips. Cards that
 * have to be read never shrink past reading: they become tiles, and then, but for the first `tiled` zones and those
 * on offer, chips. Last of all, long lists at the seats are folded away, and on a phone the rivals may have to be
 * scrolled to.
 */
function plans(isPhone, isWordy) {
  const least = (width) => (isWordy ? LEGIBLE : width);
  const roomy = [
    { rivalCards: true, ownCards: true, widths: between(least(84), 124) },
    { ownCards: true, widths: between(least(68), 124) },
  ];
  const tight = [Infinity, 2, 1, 0].map((tiled) => ({ tiled, widths: between(isPhone ? 76 : 84, 102) }));
  const plain = { widths: between(least(isPhone ? 56 : 50), isPhone ? 102 : 124) };
  const last = { ...(isWordy ? tight.at(-1) : { widths: between(44, 76) }), cramped: true };
  const folded = [{ ...last, fold: true }, ...(isPhone ? [{ ...last, fold: true, scrolls: true }] : [])];
  return [...(isPhone ? [] : roomy), plain, ...(isWordy ? tight : []), last, ...folded];
}

/** A zone whose cards all lie with those that bear them needs no place of its own. */
function wanted(text, scene) {
  const { size, cards } = scene.view.zones[text];
  return (size > 0 && (cards.includes(null) || unborne(text, scene).length > 0)) || isOffered(text, scene);
}

function teamOf(seat, { view, teams }) {
  const mates = teams.find((team) => team.includes(seat))?.filter((other) => other !== seat) ?? [];
  if (mates.includes(view.seat)) return h("span.team.ours", {}, mates.length > 1 ? "your team" : "your partner");
  return mates.length > 0 && h("span.team", {}, "with ", mates.map(seatTag));
}

function drawSeat(seat, scene, zones) {
  const { view, recent } = scene;
  const who = seat === view.seat ? "you" : occupant(seat, scene);
  const status = view.result?.winners.includes(seat) ? "winner" : view.waiting.includes(seat) ? "to move" : "";
  const latest = h("p.latest", {}, tagged(recent.latest(seat)));
  latest.title = latest.textContent;
  const element = h(
    ".seat",
    { "--hue": seatHue(seat), "data-seat": seat, "data-status": status, role: "group", "aria-label": seatName(seat) },
    h("h2", {}, seatTag(seat), h("span.who", { "data-who": who }, who), status && h("span.status", {}, status)),
    h(".facts", {}, teamOf(seat, scene), facts(scene, seat)),
    h(".zones", {}, zones),
    seat !== view.seat && latest,
  );
  return scene.targets.offer(element, `player ${seat}`);
}

/** Draws the zones at a seat: as cards those with at most `most` different ones, and the rest as chips. */
function atSeat(seat, scene, except, most, fold) {
  const { view } = scene;
  const away = awayFromSeats(scene);
  const different = ({ cards, known }) => new Set([...cards, ...known]).size;
  const longest = MOST_UNFOLDED[seat === view.seat ? "own" : "rival"];
  const small = scene.looks.wordy ? "chips" : "minis";
  const style = (text) => {
    const zone = view.zones[text];
    if (keepsPlaces(zone)) return most > 0 ? "cards" : small;
    if (fold && !isAskedOf(text, scene) && (isPiled(zone) || different(zone) > longest)) return "folded";
    return away.length === 0 && most > 0 && (isPiled(zone) || different(zone) <= most) ? "cards" : "chips";
  };
  const shown = zonesOf(view, seat).filter((text) => ![...except, ...away].includes(text));
  const drawn = (texts) =>
    view.zones[texts[0]].grid
      ? drawGrid(texts, scene, small)
      : texts.filter((text) => wanted(text, scene)).map((text) => drawZone(text, scene, { style: style(text) }));
  return drawSeat(seat, scene, families(shown).map(drawn));
}

function drawRivals(scene, { rivalCards, fold }) {
  const order = clockwise(scene.view).filter((seat) => seat !== scene.view.seat);
  byId("rivals").hidden = order.length === 0;
  byId("rivals").style.setProperty("--columns", order.length > 7 ? Math.ceil(order.length / 2) : order.length);
  document.body.classList.toggle("packed", order.length > 6);
  const most = rivalCards ? Math.floor(byId("board").clientWidth / order.length / 72) : 0;
  fill(
    byId("rivals"),
    order.map((seat) => atSeat(seat, scene, [], most, fold)),
  );
}

function drawOwn(scene, { ownCards, cramped, fold }) {
  const { view, looks } = scene;
  byId("own").hidden = view.seat === null;
  if (view.seat === null) return fill(byId("hand"));
  const away = awayFromSeats(scene);
  const held = inHand(view, view.seat).filter((text) => !away.includes(text));
  fill(byId("own"), atSeat(view.seat, scene, held, ownCards ? 14 : 0, fold));
  byId("own").hidden = view.players === 1 && !byId("own").querySelector(".zone, .fact");
  const shown = held.filter((text) => wanted(text, scene));
  const empty = view.result ? [] : [held.find((text) => view.zones[text].name === "hand") ?? held[0] ?? []].flat();
  const size = Math.max(
    1,
    shown.reduce((sum, text) => sum + view.zones[text].size, 0),
  );
  const width = byId("dock").clientWidth - 12 - (isPhone() ? 0 : 44 * shown.length);
  const rows = isPhone() ? Math.ceil((size * NARROWEST_HELD) / width) : 1;
  const room = Math.min(rows > 1 ? NARROWEST_HELD : Infinity, Math.floor(width / Math.ceil(size / rows)) - 8);
  scene.handTiles = looks.wordy && (cramped || room < LEGIBLE - 8 || innerHeight <= 480);
  byId("hand").style.setProperty("--room", `${room}px`);
  const style = scene.handTiles ? "tiles" : "cards";
  return fill(
    byId("hand"),
    (shown.length > 0 ? shown : empty).map((text) => drawZone(text, scene, { style, inHand: true })),
  );
}

let lastWidth = Infinity;
let lastPlan = 0;

/** Lets the board try its roomier plans again. In between it only ever tightens, so that it keeps still. */
export const makeRoom = () => (lastPlan = 0);

/** Likewise, but only if things have had to be squeezed, or if the cards in play come and go. */
export const relax = () => document.querySelector(".cramped, .arena") && makeRoom();

/** Finds a width that fits, starting from the last. Cards grow only two sizes at a time, or they would never keep still. */
function settle(widths, fits) {
  let at = widths.findIndex((width) => width <= lastWidth);
  if (at < 0) at = widths.length - 1;
  if (fits(widths[at])) {
    while (at >= 2 && fits(widths[at - 2])) at -= 2;
    fits(widths[at]);
  } else {
    if (!fits(widths.at(-1))) return false;
    while (!fits(widths[++at]));
  }
  lastWidth = widths[at];
  return true;
}

/** Draws the board with the largest cards that fit. `finish` draws whatever else takes room from it. */
export function drawBoard(freshScene, finish) {
  const board = byId("board");
  const fits = (plan) => (width) => {
    board.style.setProperty("--width", `${width}px`);
    const spare =
      plan.scrolls && byId("rivals").children[1] ? Math.max(0, byId("rivals").offsetHeight - SEAT_HEADING) : 0;
    return board.scrollHeight - spare <= board.clientHeight;
  };
  const all = plans(isPhone(), freshScene().looks.wordy);
  for (const plan of all.slice(Math.min(lastPlan, all.length - 1))) {
    const scene = freshScene();
    lastPlan = all.indexOf(plan);
    document.body.classList.toggle("cramped", Boolean(plan.cramped));
    document.body.classList.toggle("scrolls", Boolean(plan.scrolls));
    drawOwn(scene, plan);
    drawMiddle(scene, plan);
    drawRivals(scene, plan);
    finish(scene);
    if (settle(plan.widths, fits(plan))) return;
  }
}
