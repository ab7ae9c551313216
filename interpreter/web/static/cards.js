// Draws cards: a face, a tile that has the words without the picture, a one-line chip, and a back.

import { address } from "./connection.js";
import { h } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
export const lookOf = new WeakMap();

function emblem(look) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "-50 -50 100 100");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", look.emblem);
  return svg;
}

function art(look) {
  const drawn = look.numbered || look.glyph ? h("span.big", {}, look.numbered && look.index, look.glyph) : emblem(look);
  if (!look.image) return drawn;
  return h("img", { src: address(look.image), alt: "", onerror: ({ target }) => target.replaceWith(drawn) });
}

function described(element, look, count) {
  const words = [look.title + (count > 1 ? ` ×${count}` : ""), look.colour, ...look.symbols, look.text];
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", words.filter(Boolean).join(". "));
  element.dataset.card = look.id;
  lookOf.set(element, look);
  return element;
}

export function face(look, count = 1) {
  const longest = Math.max(...look.name.split(" ").map((word) => word.length));
  const index = !look.numbered && look.index && h("span.index", {}, look.index);
  const terse = look.symbols.length === 0 && !look.numbered && look.text.length <= 44;
  const inside = h(
    terse ? ".inside.terse" : ".inside",
    {},
    h(".name", { "--letters": longest }, look.name),
    h(".art", {}, art(look), index),
    look.symbols.length > 0 &&
      h(
        ".symbols",
        {},
        look.symbols.map((text) => h("span", {}, text)),
      ),
    look.text && h(look.text.length > 60 ? ".text.long" : ".text", {}, look.text),
    look.colour && h(".colour", {}, look.colour),
  );
  const copies = count > 1 && h("span.count", {}, `×${count}`);
  return described(h(count > 1 ? ".card.several" : ".card", look.paint, inside, copies), look, count);
}

export function tile(look, count = 1) {
  const name = [look.name, look.index, look.glyph, count > 1 && `×${count}`].filter(Boolean).join(" ");
  const symbols = look.symbols.map((text) => [h("span", {}, text), " "]);
  const head = h(".head", {}, h("b", {}, name), look.colour && h("i", {}, look.colour));
  return described(h(".tile", look.paint, head, h(".text", {}, symbols, look.text)), look, count);
}

export function chip(look, count = 1) {
  const colour = look.varies_in_colour && h("i", {}, look.colour);
  return described(h(".chip", look.paint, look.short, colour, count > 1 && h("b", {}, `×${count}`)), look, count);
}

export function back(text, paint) {
  const label = `A hidden card ${text ?? ""}`;
  return h(".card.back", { role: "img", "aria-label": label, ...paint }, text && h("span", {}, text));
}
