// What hints have said of a card: on its back for the player who cannot see it, and under its face for the others.

import { h } from "./dom.js";
import { capital, spoken } from "./words.js";

const MOST_OPEN = 6; // values that are worth listing on a back
const MOST_POSSIBLE = 12;

const isSettled = ([, values]) => values.length === 1;

function sign(value, looks, whole) {
  const paint = looks.colours.get(spoken(value));
  const text = paint && !whole ? spoken(value)[0].toUpperCase() : spoken(value);
  return h(paint ? "span.hue" : "span", { ...paint, title: spoken(value) }, text);
}

/** Writes on a back what is settled, large, and what is still open. */
export function hintOnBack(card, hints, looks) {
  const entries = Object.entries(hints).filter(([, values]) => values.length <= MOST_OPEN);
  const line = ([name, values]) =>
    h(
      values.length === 1 ? "p.settled" : "p",
      { "data-hint": name },
      values.map((value) => sign(value, looks, values.length === 1)),
    );
  const paint = entries.filter(isSettled).flatMap(([, [value]]) => looks.colours.get(spoken(value)) ?? []);
  card.append(h(".hints", paint[0], entries.length > 0 ? entries.map(line) : h("p.none", {}, "?")));
}

export function settledHints(hints, looks) {
  const settled = Object.entries(hints).filter(isSettled);
  return settled.map(([, [value]]) => sign(value, looks, false));
}

export function hintText(hints, possible) {
  const or = (values) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(values.map(spoken));
  const said = Object.entries(hints).map(([name, values]) => `${capital(spoken(name))}: ${or(values)}.`);
  const few = possible?.length <= MOST_POSSIBLE && `It can still be: ${or(possible)}.`;
  return [...said, few].filter(Boolean).join(" ") || "No hint has touched it.";
}
