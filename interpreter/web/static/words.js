// Names and values in a player's words.

import { h } from "./dom.js";

export const spoken = (name) => String(name).replaceAll("_", " ");
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const seatName = (seat) => `p${seat + 1}`;
export const seatHue = (seat) => (42 + seat * 137.5) % 360;
export const seatTag = (seat) => h("b.tag", { "--hue": seatHue(seat) }, seatName(seat));

/** A sentence with its seat names as tags. */
export function tagged(text) {
  return text.split(/\b(p[1-9]\d?)\b/).map((part, n) => (n % 2 ? seatTag(part.slice(1) - 1) : part));
}

/** `p2.piles[1]` as its owner, name and key. */
export function parts(text) {
  const [, owner, name, key] = text.match(/^(?:p(\d+)\.)?(.*?)(?:\[(.*)\])?$/s);
  return { owner: owner ? owner - 1 : null, name, key };
}

export function label(text) {
  const { name, key } = parts(text);
  return spoken(key === undefined ? name : `${name.replace(/(?<!s)s$/, "")} ${key}`);
}

export function fullLabel(text) {
  const { owner } = parts(text);
  return (owner === null ? "" : `${seatName(owner)}'s `) + label(text);
}

export function valueText(value, sort) {
  if (Array.isArray(value)) return value.map((item) => valueText(item, sort)).join(" ") || "none";
  if (value === null) return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  return sort === "player" ? seatName(value) : sort === "zone" ? fullLabel(value) : spoken(value);
}
