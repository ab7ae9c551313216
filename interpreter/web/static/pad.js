// The score pad.

import { button, byId, fill, h } from "./dom.js";
import { described, explain } from "./facts.js";
import { explained } from "./reader.js";
import { label, meaning, parts, seatName, seatTag, spoken, tagged, valueText, withCode } from "./words.js";

let valuesShown = false;

function row(kind, heading, values) {
  const cell = (value) =>
    value === null || value === undefined
      ? h("td.faint", { title: "Hidden from you" }, "?")
      : h(value === 0 ? "td.faint" : "td", {}, value);
  return h(`tr.${kind}`, {}, heading, values.map(cell));
}

export function drawPad(scene, showWorking) {
  const { view, sorts, guide, layout } = scene;
  const seats = Array.from({ length: view.players }, (_, seat) => seat);
  const isFinal = (columns) => view.result && columns.every(({ total }, seat) => total === view.result.scores[seat]);
  const finalPad = Object.keys(view.pads).find((name) => isFinal(view.pads[name]));
  const heading = (text) => h("th", { scope: "row" }, text);
  const scored = (name) => explained(heading(spoken(name)), spoken(name), meaning(guide.scoring, name));
  const perSeat = (values, kind) => {
    const numbers = Object.keys(values).filter(
      (text) => parts(text).owner !== null && sorts[parts(text).name] === "number" && !Array.isArray(values[text]),
    );
    const names = new Set(numbers.map((text) => text.replace(/^p\d+\./, "")));
    const across = (name) => seats.map((seat) => values[`${seatName(seat)}.${name}`]);
    return [...names].map((name) => row(kind, explain(heading(label(name)), name, guide), across(name)));
  };
  const pads = Object.entries(view.pads).map(([name, columns]) => [
    Object.keys(columns[0].rows).map((line) =>
      row(
        "part",
        scored(line),
        columns.map((column) => column.rows[line]),
      ),
    ),
    row(
      name === finalPad ? "sum.final" : "sum",
      scored(name),
      columns.map((column) => column.total),
    ),
  ]);
  const heads = seats.map((seat) => h(seat === view.seat ? "th.you" : "th", { scope: "col" }, seatTag(seat)));
  const final = view.result && !finalPad && row("final", heading("final score"), view.result.scores);
  const named = described(scene);
  const isKept = ([text]) => !layout.bookkeeping.includes(parts(text).name);
  const variables = Object.entries(view.variables);
  const others = [
    ...variables.filter((entry) => !isKept(entry)),
    ...Object.entries(view.definitions).filter(([text]) => !Object.hasOwn(named, text)),
  ];
  const worked = perSeat(Object.fromEntries(others), "part");
  const shared = others
    .filter(([text]) => parts(text).owner === null && sorts[text] !== "card")
    .map(([text, value]) =>
      h(
        "tr.part",
        {},
        h("th", {}, label(text)),
        h("td", { colspan: view.players }, tagged(valueText(value, sorts[text]))),
      ),
    );
  const footnote = guide.written && meaning(guide.scoring, Object.keys(view.pads)[0] ?? "");
  const ontoggle = ({ target }) => (valuesShown = target.open);
  const caption = button("Score", null, {
    "data-key": "score",
    title: "How each score is made up",
    "aria-keyshortcuts": "w",
  });
  const onclick = ({ target }) => target.closest("[data-term]") || showWorking();
  byId("pad").style.setProperty("--players", view.players);
  fill(
    byId("pad"),
    h(
      "table",
      { onclick },
      h("tr", {}, h("th.caption", {}, caption), heads),
      pads,
      perSeat(Object.fromEntries(variables.filter(isKept)), "kept"),
      perSeat(named, "part.aside"),
      final,
    ),
    !view.result && footnote && h("p.footnote", {}, withCode(footnote)),
    worked.length + shared.length > 0 &&
      h(
        "details",
        { open: valuesShown, ontoggle },
        h("summary", { "data-key": "values" }, "Other values"),
        h("table", {}, worked, shared),
      ),
  );
  byId("pad").hidden = !byId("pad").querySelector(":scope > table td, details");
  byId("pad").classList.toggle("bare", !byId("pad").querySelector(":scope > table td"));
}
