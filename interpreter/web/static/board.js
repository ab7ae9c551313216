// Lays out the seats and the middle of the table from the zones alone, and shrinks the cards until they fit.

import { byId, fill, h } from "./dom.js";
import { label, parts, seatHue, seatName, seatTag, tagged, valueText } from "./words.js";
import { drawZone } from "./zones.js";

const WIDTHS = [124, 112, 102, 92, 84, 76, 68, 62, 56, 50];
const NARROWEST_BESIDE_CARDS = 76; // below this, the other players' cards become chips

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

function drawRivals(scene, roomy) {
  const { players, seat, zones } = scene.view;
  const order = Array.from({ length: players }, (_, n) => ((seat ?? -1) + 1 + n) % players).filter((n) => n !== seat);
  byId("rivals").style.setProperty("--columns", order.length > 7 ? Math.ceil(order.length / 2) : order.length);
  const most = Math.max(2, Math.floor(byId("board").clientWidth / order.length / 72));
  const style = (text) => (roomy && new Set([...zones[text].cards, ...zones[text].known]).size <= most ? "cards" : "chips");
  const drawn = (rival) => zonesOf(scene.view, rival).filter((text) => wanted(text, scene));
  fill(byId("rivals"), order.map((n) => drawSeat(n, scene, drawn(n).map((text) => drawZone(text, scene, style(text))))));
}

/** The zones that a seat holds in its hand: its private ones, or else the first that it has. */
function inHand(view) {
  const own = view.seat === null ? [] : zonesOf(view, view.seat);
  const secret = own.filter((text) => view.zones[text].visible === "owner");
  return secret.length > 0 ? secret : own.slice(0, 1);
}

function drawOwn(scene, roomy) {
  const { view } = scene;
  const held = inHand(view);
  byId("own").hidden = view.seat === null;
  if (view.seat === null) return fill(byId("hand"));
  const laid = zonesOf(view, view.seat).filter((text) => !held.includes(text) && wanted(text, scene));
  const style = (text) => (new Set(view.zones[text].cards).size > (roomy ? 14 : 0) ? "chips" : "cards");
  fill(byId("own"), drawSeat(view.seat, scene, laid.map((text) => drawZone(text, scene, style(text)))));
  const shown = held.filter((text) => wanted(text, scene));
  byId("hand").style.setProperty("--held", Math.max(1, shown.reduce((sum, text) => sum + view.zones[text].size, 0)));
  return fill(byId("hand"), (shown.length > 0 ? shown : held.slice(-1)).map((text) => drawZone(text, scene, "hand")));
}

/** Draws the board with the largest cards that fit. `draw` redraws the rest, and gives the scene to use. */
export function drawBoard(freshScene, finish) {
  const board = byId("board");
  const phone = matchMedia("(max-width: 760px)").matches;
  const attempts = phone
    ? [[false, false, [68, 62, 56]]]
    : [
        [true, true, WIDTHS.filter((width) => width >= NARROWEST_BESIDE_CARDS)],
        [false, true, WIDTHS.slice(0, -2)],
        [false, false, WIDTHS],
      ];
  for (const [rivalCards, ownCards, widths] of attempts) {
    const scene = freshScene();
    drawOwn(scene, ownCards);
    fill(byId("middle"), zonesOf(scene.view, null).map((text) => drawZone(text, scene, "cards")));
    drawRivals(scene, rivalCards);
    finish(scene);
    const fits = (width) => {
      board.style.setProperty("--width", `${width}px`);
      return board.scrollHeight <= board.clientHeight;
    };
    if (fits(widths.at(-1))) return widths.find(fits);
  }
  return undefined;
}
