// Lies over the board with each player's score and its working: as a round ended, at the end, or when asked for.

import { chip } from "./cards.js";
import { button, byId, fill, h } from "./dom.js";
import { facts } from "./facts.js";
import { topic } from "./help.js";
import { explained } from "./reader.js";
import { label, meaning, seatHue, seatTag, spoken, tagged, told, withCode } from "./words.js";
import { knownIn, tally } from "./zones.js";

const MOST_CHIPS = 60;

function chips(ids, looks) {
  const sorted = ids.toSorted((one, other) => looks.get(one).order - looks.get(other).order);
  return tally(sorted)
    .slice(0, MOST_CHIPS)
    .map(([id, count]) => chip(looks.get(id), count));
}

function term({ points, cards, values, among }, alone, looks) {
  const ranking = (all, own) =>
    ` (among ${all
      .toSorted((one, other) => other - one)
      .map((value) => value ?? "?")
      .join(", ")}${all.filter((value) => value === own).length > 1 ? ": a tie" : ""})`;
  const named = Object.entries(values).map(([name, value]) =>
    h("span", {}, `${label(name)} ${value ?? "?"}`, Object.hasOwn(among, name) && ranking(among[name], value)),
  );
  // A card whose points depend on the rest of the table is given with its text.
  const look = new Set(cards).size === 1 && looks.get(cards[0]);
  const why = look && Object.values(look.printed).includes(null) && look.text;
  return h("span.term", {}, chips(cards, looks), named, !alone && h("b", {}, `= ${points}`), why && h("i", {}, why));
}

function row(name, points, terms, { looks, guide }) {
  const shown = (terms ?? []).filter(
    (each) => each.points || each.cards.length > 0 || Object.values(each.values).some(Boolean),
  );
  if (points === 0 && shown.length === 0) return null;
  const heading = explained(h("th", { scope: "row" }, spoken(name)), spoken(name), meaning(guide.scoring, name));
  const working = points === null ? "hidden from you" : shown.map((each) => term(each, shown.length === 1, looks));
  return h("tr", {}, heading, h("td.terms", {}, working), h("td", {}, points ?? "?"));
}

/** A line for the known cards of each zone that passes a test. Slots and shared families make one line. */
function cardLines(view, test, looks) {
  const lines = new Map();
  for (const [text, zone] of Object.entries(view.zones).filter(([, each]) => test(each) && knownIn(each).length > 0)) {
    const name = label(zone.grid || zone.owner === null ? zone.name : text);
    lines.set(name, [...(lines.get(name) ?? []), ...knownIn(zone)]);
  }
  return [...lines].map(([name, ids]) => h(".held-cards", {}, h("span", {}, name), chips(ids, looks)));
}

function receipt(seat, { view, working }, result, scene) {
  const pads = Object.entries(view.pads).map(([pad, columns]) => [
    Object.entries(columns[seat].rows).map(([name, points]) => row(name, points, working[seat][pad][name], scene)),
    h("tr.sum", {}, h("th", { colspan: 2 }, spoken(pad)), h("td", {}, columns[seat].total ?? "?")),
  ]);
  const totals = Object.values(view.pads).map((columns) => columns[seat].total);
  const final =
    result &&
    !totals.includes(result.scores[seat]) &&
    h("tr.sum", {}, h("th", { colspan: 2 }, "final score"), h("td", {}, result.scores[seat]));
  const won = result?.winners.includes(seat);
  return h(
    won ? ".receipt.won" : ".receipt",
    { "--hue": seatHue(seat), "data-receipt": seat },
    h("h3", {}, seatTag(seat), seat === scene.view.seat && h("span", {}, "you"), won && h("span.status", {}, "winner")),
    h("table", {}, pads, final),
    h(".facts", {}, facts({ ...scene, view }, seat, true)),
    cardLines(view, ({ owner }) => owner === seat, scene.looks),
  );
}

/** `recap` has a `title`, the `closing` events, and once the table has sent it, the `position` with its working. */
export function drawRecap(recap, scene, close) {
  const box = byId("recap");
  box.hidden = !recap;
  if (!recap) return fill(box);
  const { view, guide, verdict } = scene;
  const result = recap.isResult && view.result;
  const isFirst = (seat) => Boolean(result && result.winners.includes(seat));
  const seats = Array.from({ length: view.players }, (_, seat) => seat);
  seats.sort((one, other) => (other === view.seat) - (one === view.seat) || isFirst(other) - isFirst(one));
  // Without a score pad there is no working, so the rules of scoring and the shared cards have to explain the result.
  const isBare = result && Object.keys(view.pads).length === 0;
  const headed = (pattern) => guide.written && guide.topics.find(({ heading }) => pattern.test(heading));
  const ending = result && headed(/^(the )?end$/i);
  const scoring = isBare && headed(/^scoring$/i);
  const isShared = ({ owner, visible, reserve }) => owner === null && visible === "all" && !reserve;
  const payoff = result && !ending && guide.payoff && h("p", {}, withCode(`The final score is ${guide.payoff}.`));
  const rows = Object.entries(guide.scoring).map(([name, text]) => [
    h("dt", {}, spoken(name)),
    h("dd", {}, withCode(text)),
  ]);
  const lines = recap.closing.map((event) => h("li", {}, tagged(told(event))));
  const said = recap.closing.filter(({ type }) => type === "say").map(({ sentence }) => [tagged(sentence), ". "]);
  const scrolled = box.dataset.title === recap.title ? box.scrollTop : 0;
  box.dataset.title = recap.title;
  fill(
    box,
    h(".heading", {}, h("h2", {}, tagged(recap.title)), button(recap.button, close, { "data-key": "recap" })),
    result &&
      h(
        "p.verdict",
        {},
        tagged(verdict.join(" ")).map((part) => (typeof part === "string" ? withCode(part) : part)),
      ),
    payoff,
    [ending, scoring].map((each) => each && h(".ending", {}, topic(each).slice(1))),
    isBare && cardLines(view, isShared, scene.looks),
    !result && h("p.said", {}, said),
    recap.position &&
      h(
        ".receipts",
        {},
        seats.map((seat) => receipt(seat, recap.position, result, scene)),
      ),
    lines.length > 0 && [h("h3", {}, "The last moves"), h("ul.closing", {}, lines)],
    rows.length > 0 && [h("h3", {}, "How each row scores"), h("dl", {}, rows)],
  );
  box.scrollTop = scrolled;
}
