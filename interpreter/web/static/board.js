// Lays out the seats and the middle of the table from the zones alone, and shrinks the cards until they fit.

import { byId, fill, h } from "./dom.js";
import { label, parts, seatHue, seatName, seatTag, tagged, valueText } from "./words.js";
import { drawZone } from "./zones.js";

const WIDTHS = [124, 112, 102, 92, 84, 76, 68, 62, 56, 50];
const between = (least, most) => WIDTHS.filter((width) => least <= width && width <= most);
// Ways to draw the board, roomiest first. What is not drawn as cards is drawn as chips.
const ON_A_DESK = [
  { rivalCards: true, ownCards: true, widths: between(84, 124) },
  { rivalCards: false, ownCards: true, widths: between(68, 124) },
  { rivalCards: false, ownCards: false, widths: WIDTHS },
];
const ON_A_PHONE = [{ rivalCards: false, ownCards: false, widths: between(56, 102) }];

const zonesOf = (view, owner) => Object.keys(view.zones).filter((text) => view.zones[text].owner === owner);

/** The variables of a seat, or with null the shared ones. A flag shows only while it holds. */
export function facts({ view, sorts }, owner) {
  return Object.entries(view.variables)
    .filter(([text, value]) => parts(text).owner === owner && value !== false && value !== null)
    .map(([text, value]) => {
      const said = value !== true && h("b", {}, tagged(valueText(value, sorts[parts(text).name])));
      return h(value === true ? "span.fact.flag" : "span.fact", {}, label(text), " ", said);
    });
}

function wanted(text, { view, targets }) {
  return view.zones[text].size > 0 || targets.choice.next.has(`zone ${text}`);
}

function drawSeat(seat, scene, zones) {
  const { view, seats, latest } = scene;
  const who = seat === view.seat ? "you" : seats[seat] === "person" ? "person" : `${seats[seat]} bot`;
  const status = view.result?.winners.includes(seat) ? "winner" : view.waiting.includes(seat) ? "to play" : "";
  const element = h(
    ".seat",
    { "--hue": seatHue(seat), "data-seat": seat, "data-status": status, role: "group", "aria-label": seatName(seat) },
    h("h2", {}, seatTag(seat), h("span.who", {}, who), status && h("span.status", {}, status)),
    h(".facts", {}, facts(scene, seat)),
    h(".zones", {}, zones),
    seat !== view.seat && h("p.latest", { title: latest.get(seat) }, latest.get(seat) ?? ""),
  );
  return scene.targets.offer(element, `player ${seat}`);
}

/** The zones that a seat holds in its hand: its private ones, or else the first that it has. */
function inHand(view, seat) {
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
    shown.map((text) => drawZone(text, scene, style(text))),
  );
}

function drawRivals(scene, roomy) {
  const order = clockwise(scene.view).filter((seat) => seat !== scene.view.seat);
  byId("rivals").style.setProperty("--columns", order.length > 7 ? Math.ceil(order.length / 2) : order.length);
  document.body.classList.toggle("crowded", order.length > 3);
  document.body.classList.toggle("packed", order.length > 7);
  const most = roomy ? Math.floor(byId("board").clientWidth / order.length / 72) : 0;
  fill(
    byId("rivals"),
    order.map((seat) => atSeat(seat, scene, [], most)),
  );
}

function drawMiddle(scene) {
  const faceDown = (text) => scene.view.zones[text].visible === "nobody";
  const shared = zonesOf(scene.view, null).filter((text) => !faceDown(text) || wanted(text, scene));
  shared.sort((one, other) => faceDown(other) - faceDown(one));
  const zones = [...shared, ...centred(scene.view)];
  fill(
    byId("middle"),
    zones.map((text) => drawZone(text, scene, "cards", !shared.includes(text))),
  );
}

function drawOwn(scene, roomy) {
  const { view } = scene;
  byId("own").hidden = view.seat === null;
  if (view.seat === null) return fill(byId("hand"));
  const held = inHand(view, view.seat);
  fill(byId("own"), atSeat(view.seat, scene, held, roomy ? 14 : 0));
  const shown = held.filter((text) => wanted(text, scene));
  const empty = view.result ? [] : [held.find((text) => view.zones[text].name === "hand") ?? held[0] ?? []].flat();
  byId("hand").style.setProperty(
    "--held",
    Math.max(
      1,
      shown.reduce((sum, text) => sum + view.zones[text].size, 0),
    ),
  );
  return fill(
    byId("hand"),
    (shown.length > 0 ? shown : empty).map((text) => drawZone(text, scene, "hand")),
  );
}

let lastWidth = Infinity;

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
  for (const { rivalCards, ownCards, widths } of matchMedia("(max-width: 760px)").matches ? ON_A_PHONE : ON_A_DESK) {
    const scene = freshScene();
    drawOwn(scene, ownCards);
    drawMiddle(scene);
    drawRivals(scene, rivalCards);
    finish(scene);
    if (settle(widths, fits)) return;
  }
}
