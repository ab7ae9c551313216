// The score pad and the log.

import { byId, fill, h } from "./dom.js";
import { label, parts, seatName, seatTag, spoken, tagged, valueText } from "./words.js";

const MOST_LINES = 1500;
let valuesShown = false;

function row(kind, name, values) {
  const cell = (value) =>
    value === null || value === undefined
      ? h("td.faint", { title: "Hidden from you" }, "?")
      : h(value === 0 ? "td.faint" : "td", {}, value);
  return h(`tr.${kind}`, {}, h("th", { scope: "row" }, name), values.map(cell));
}

export function drawPad({ view, sorts }) {
  const seats = Array.from({ length: view.players }, (_, seat) => seat);
  const perSeat = (values, kind) => {
    const numbers = Object.keys(values).filter((text) => parts(text).owner !== null && Number.isInteger(values[text]));
    const names = new Set(
      numbers.filter((text) => sorts[parts(text).name] === "number").map((text) => text.replace(/^p\d+\./, "")),
    );
    return [...names].map((name) =>
      row(
        kind,
        label(name),
        seats.map((seat) => values[`${seatName(seat)}.${name}`]),
      ),
    );
  };
  const pads = Object.entries(view.pads).map(([name, columns]) => [
    Object.keys(columns[0].rows).map((line) =>
      row(
        "part",
        spoken(line),
        columns.map((column) => column.rows[line]),
      ),
    ),
    row(
      "sum",
      spoken(name),
      columns.map((column) => column.total),
    ),
  ]);
  const heads = seats.map((seat) => h(seat === view.seat ? "th.you" : "th", { scope: "col" }, seatTag(seat)));
  const final = view.result && row("final", "final score", view.result.scores);
  const worked = perSeat(view.definitions, "part");
  const shared = Object.entries(view.definitions)
    .filter(([text]) => parts(text).owner === null && sorts[text] !== "card")
    .map(([text, value]) =>
      h(
        "tr.part",
        {},
        h("th", {}, label(text)),
        h("td", { colspan: view.players }, tagged(valueText(value, sorts[text]))),
      ),
    );
  const ontoggle = ({ target }) => (valuesShown = target.open);
  fill(
    byId("pad"),
    h("table", {}, h("tr", {}, h("th.caption", {}, "Score"), heads), pads, perSeat(view.variables, "kept"), final),
    worked.length + shared.length > 0 &&
      h(
        "details",
        { open: valuesShown, ontoggle },
        h("summary", { "data-key": "values" }, "Other values"),
        h("table", {}, worked, shared),
      ),
  );
}

export function extendLog(events, afresh) {
  const log = byId("log");
  const following = afresh || log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  if (afresh) fill(log);
  const told = events.filter((event) => !event.minor && event.type !== "turn").slice(-MOST_LINES);
  log.append(...told.map((event) => h("li", { "data-type": event.type }, tagged(event.sentence))));
  while (log.children.length > MOST_LINES) log.firstChild.remove();
  return () => following && (log.scrollTop = log.scrollHeight);
}
