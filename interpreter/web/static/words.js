// Names and values in a player's words.

import { h } from "./dom.js";

let names = [];
let labels = new Map();

export const nameSeats = (people) => (names = people.map((person) => person.name));
export const useLabels = (given) => (labels = new Map(Object.entries(given)));

export const spoken = (name) => String(name).replaceAll("_", " ");
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const listing = (words) => new Intl.ListFormat("en-GB").format(words);
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const seatName = (seat) => `p${seat + 1}`;
export const personName = (seat) => names[seat] || seatName(seat);
export const seatHue = (seat) => (42 + seat * 137.5) % 360;
export const seatTag = (seat) => h("b.tag", { "--hue": seatHue(seat), dir: "auto" }, personName(seat));

/** A sentence with its seat names as tags. */
export function tagged(text) {
  return text.split(/\b(p[1-9]\d?)\b/).map((part, n) => (n % 2 ? seatTag(part.slice(1) - 1) : part));
}

/** `p2.piles[1]` as its owner, name and key. */
export function parts(text) {
  const [, owner, name, key] = text.match(/^(?:p(\d+)\.)?(.*?)(?:\[(.*)\])?$/s);
  return { owner: owner ? owner - 1 : null, name, key };
}

export const slotName = (text) => parts(text).key.replace(/(.*), (.*)/, "row $1, column $2");

export function label(text) {
  const { name, key } = parts(text);
  const called = labels.get(name) ?? name;
  if (key?.includes(",")) return `${spoken(called)}, ${slotName(text)}`;
  return spoken(key === undefined ? called : `${called.replace(/(?<!s)s$/, "")} ${key}`);
}

export function fullLabel(text) {
  const { owner } = parts(text);
  return (owner === null ? "" : `${seatName(owner)}'s `) + label(text);
}

/** An event's sentence, with the label of a variable that has one. */
export function told({ type, variable, value, sentence }) {
  const { name, owner } = parts(variable ?? "");
  if (type !== "set" || !labels.has(name)) return sentence;
  return value === true && owner === null ? label(name) : sentence.replace(spoken(name), () => label(name));
}

export function valueText(value, sort) {
  const between = sort === "player" ? " › " : ", ";
  if (Array.isArray(value)) return value.map((item) => valueText(item, sort)).join(between) || "none";
  if (value === null) return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  return sort === "player" ? seatName(value) : sort === "zone" ? fullLabel(value) : spoken(value);
}

/** A text of the guide, whose outline sets the rules' own expressions in backticks. */
export const withCode = (text) => text.split(/`([^`]+)`/).map((part, n) => (n % 2 ? h("code", {}, part) : part));

/** What the guide says of a name. The name may be one that every object has, such as `constructor`. */
export const meaning = (texts, name) => (Object.hasOwn(texts, name) ? texts[name] : "");
