// Variables, and the definitions that the guide explains, as small labels.

import { h } from "./dom.js";
import { explained } from "./reader.js";
import { label, meaning, parts, tagged, valueText } from "./words.js";

export const explain = (element, text, guide) =>
  explained(element, label(text), meaning(guide.variables, parts(text).name));

export function described({ view, guide }) {
  return Object.fromEntries(
    Object.entries(view.definitions).filter(([text]) => meaning(guide.variables, parts(text).name)),
  );
}

/** Those of a seat, or with null the shared ones. A flag shows only while it holds. */
export function facts(scene, owner, withDefinitions = owner === null) {
  const { view, sorts, guide, layout } = scene;
  const order = Object.keys(guide.variables);
  const place = ([text]) => order.indexOf(parts(text).name) + 1 || order.length + 1;
  return Object.entries({ ...view.variables, ...(withDefinitions && described(scene)) })
    .filter(([text, value]) => parts(text).owner === owner && value !== false && value !== null)
    .filter(([text]) => !layout.bookkeeping.includes(parts(text).name))
    .sort((one, other) => place(one) - place(other))
    .map(([text, value]) => {
      const said = value !== true && h("b", {}, tagged(valueText(value, sorts[parts(text).name])));
      return explain(h(value === true ? "span.fact.flag" : "span.fact", {}, label(text), " ", said), text, guide);
    });
}
