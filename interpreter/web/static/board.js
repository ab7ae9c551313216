// Lays out the seats and the middle of the table from the zones alone, and shrinks the cards until they fit.

import { chip, face } from "./cards.js";
import { byId, fill, h } from "./dom.js";
import { facts } from "./facts.js";
import { occupant } from "./seats.js";
import { seatHue, seatName, seatTag, tagged } from "./words.js";
import { drawZone, isPiled } from "./zones.js";

const WIDTHS = [124, 112, 102, 92, 84, 76, 68, 62, 56, 50];
const LEGIBLE = 92; // the narrowest card whose text can be read
const between = (least, most) => WIDTHS.filter((width) => least <= width && width <= most);

/**
 * Ways to draw the board, roomiest first. What lies at a seat and is not drawn as cards is drawn as chips. Cards that
 * have to be read never shrink past reading: they become tiles, and then, but for the first `tiled` zones and those
 * on offer, chips.
 */
function plans(isPhone, isWordy) {
  const least = (width) => (isWordy ? LEGIBLE : width);
  const roomy = [
    { rivalCards: true, ownCards: true, widths: between(least(84), 124) },
    { ownCards: true, widths: between(least(68), 124) },
  ];
  const tight = [Infinity, 2, 1, 0].map((tiled) => ({ tiled, widths: between(isPhone ? 76 : 84, 102) }));
  return [
    ...(isPhone ? [] : roomy),
    { widths: between(least(isPhone ? 56 : 50), isPhone ? 102 : 124) },
    ...(isWordy ? [...tight, { ...tight.at(-1), cramped: true }] : []),
  ];
}

const zonesOf = (view, owner) => Object.keys(view.zones).filter((text) => view.zones[text].owner === owner);

function wanted(text, { view, targets }) {
  return view.zones[text].size > 0 || targets.choice.next.has(`zone ${text}`);
}

/** Whether the question is about a zone's cards. It holds for the whole question, so that no card moves meanwhile. */
function isAskedOf(text, { view }) {
  return view.decision?.moves.some((move) => move.arguments.some(({ zone }) => zone === text));
}

function drawSeat(seat, scene, zones) {
  const { view, recent } = scene;
  const who = seat === view.seat ? "you" : occupant(seat, scene);
  const status = view.result?.winners.includes(seat) ? "winner" : view.waiting.includes(seat) ? "to play" : "";
  const latest = h("p.latest", {}, tagged(recent.latest(seat)));
  latest.title = latest.textContent;
  const element = h(
    ".seat",
    { "--hue": seatHue(seat), "data-seat": seat, "data-status": status, role: "group", "aria-label": seatName(seat) },
    h("h2", {}, seatTag(seat), h("span.who", { "data-who": who }, who), status && h("span.status", {}, status)),
    h(".facts", {}, facts(scene, seat)),
    h(".zones", {}, zones),
    seat !== view.seat && latest,
  );
  return scene.targets.offer(element, `player ${seat}`);
}

/** The zones that a seat holds in its hand: its private ones, or else the first that it has. */
export function inHand(view, seat) {
  const own = zonesOf(view, seat);
  const secret = own.filter((text) => view.zones[text].visible === "owner");
  return secret.length > 0 ? secret : own.slice(0, 1);
}

/** Where no shared zone lies face up, each seat's first face-up zone moves to the middle, as a trick would. */
function centred(view) {
  if (zonesOf(view, null).some((text) => view.zones[text].visible !== "nobody")) return [];
  const faceUp = (seat) => (text) => view.zones[text].visible === "all" && !inHand(view, seat).includes(text);
  return clockwise(view).flatMap((seat) => zonesOf(view, seat).find(faceUp(seat)) ?? []);
}

/** Every seat, ending with the viewer's. */
const clockwise = ({ players, seat }) => Array.from({ length: players }, (_, n) => ((seat ?? -1) + 1 + n) % players);

/** Draws the zones at a seat: as cards those with at most `most` different ones, and the rest as chips. */
function atSeat(seat, scene, except, most) {
  const { view } = scene;
  const away = centred(view);
  const different = ({ cards, known }) => new Set([...cards, ...known]).size;
  const style = (text) => (away.length === 0 && different(view.zones[text]) <= most ? "cards" : "chips");
  const shown = zonesOf(view, seat).filter((text) => ![...except, ...away].includes(text) && wanted(text, scene));
  return drawSeat(
    seat,
    scene,
    shown.map((text) => drawZone(text, scene, { style: style(text) })),
  );
}

function drawRivals(scene, roomy) {
  const order = clockwise(scene.view).filter((seat) => seat !== scene.view.seat);
  byId("rivals").style.setProperty("--columns", order.length > 7 ? Math.ceil(order.length / 2) : order.length);
  document.body.classList.toggle("crowded", order.length > 3);
  document.body.classList.toggle("packed", order.length > 6);
  const most = roomy ? Math.floor(byId("board").clientWidth / order.length / 72) : 0;
  fill(
    byId("rivals"),
    order.map((seat) => atSeat(seat, scene, [], most)),
  );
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

function drawMiddle(scene, tiled) {
  const { view, recent, looks } = scene;
  const faceDown = (text) => view.zones[text].visible === "nobody";
  const shared = zonesOf(view, null).filter((text) => !faceDown(text) || wanted(text, scene));
  shared.sort((one, other) => (faceDown(other) - faceDown(one)) * (tiled === undefined ? 1 : -1));
  const spread = shared.filter((text) => !isPiled(view.zones[text]));
  const style = (text) => {
    if (tiled === undefined) return "cards";
    if (isPiled(view.zones[text])) return faceDown(text) && !scene.open ? "chips" : "cards";
    return Math.max(0, spread.indexOf(text)) < tiled || isAskedOf(text, scene) ? "tiles" : "chips";
  };
  const draw = (text) => drawZone(text, scene, { style: style(text), apart: !shared.includes(text) });
  fill(byId("middle"), [...shared, ...centred(view)].map(draw), recent.trick && drawTrick(recent.trick, looks));
}

function drawOwn(scene, { ownCards, cramped }) {
  const { view, looks } = scene;
  byId("own").hidden = view.seat === null;
  if (view.seat === null) return fill(byId("hand"));
  const held = inHand(view, view.seat);
  fill(byId("own"), atSeat(view.seat, scene, held, ownCards ? 14 : 0));
  const shown = held.filter((text) => wanted(text, scene));
  const empty = view.result ? [] : [held.find((text) => view.zones[text].name === "hand") ?? held[0] ?? []].flat();
  const size = Math.max(
    1,
    shown.reduce((sum, text) => sum + view.zones[text].size, 0),
  );
  const room = Math.floor((byId("dock").clientWidth - 12 - (isPhone() ? 0 : 44 * shown.length)) / size) - 8;
  scene.handTiles = looks.wordy && (cramped || room < LEGIBLE - 8 || innerHeight <= 480);
  byId("hand").style.setProperty("--room", `${room}px`);
  const style = scene.handTiles ? "tiles" : "cards";
  return fill(
    byId("hand"),
    (shown.length > 0 ? shown : empty).map((text) => drawZone(text, scene, { style, inHand: true })),
  );
}

const isPhone = () => matchMedia("(max-width: 760px), (max-height: 480px)").matches;
let lastWidth = Infinity;
let lastPlan = 0;

/** Lets the board try its roomier plans again. In between it only ever tightens, so that it keeps still. */
export const makeRoom = () => (lastPlan = 0);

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
  const fits = (width) => {
    board.style.setProperty("--width", `${width}px`);
    return board.scrollHeight <= board.clientHeight;
  };
  const all = plans(isPhone(), freshScene().looks.wordy);
  for (const plan of all.slice(Math.min(lastPlan, all.length - 1))) {
    const scene = freshScene();
    lastPlan = all.indexOf(plan);
    document.body.classList.toggle("cramped", Boolean(plan.cramped));
    drawOwn(scene, plan);
    drawMiddle(scene, plan.tiled);
    drawRivals(scene, plan.rivalCards);
    finish(scene);
    if (settle(plan.widths, fits)) return;
  }
}
