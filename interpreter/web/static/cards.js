// Draws cards: a face, a tile that has the words without the picture, smaller forms, and a back.

import { address } from "./connection.js";
import { h } from "./dom.js";
import { tagged } from "./words.js";

const SVG = "http://www.w3.org/2000/svg";
export const lookOf = new WeakMap();

function emblem(look) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "-50 -50 100 100");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", look.emblem);
  return svg;
}

function art(look) {
  const sign = look.suited ? look.glyph : [look.numbered && look.index, look.glyph];
  const drawn = look.numbered || look.glyph ? h("span.big", {}, sign) : emblem(look);
  if (!look.image) return drawn;
  return h("img", { src: address(look.image), alt: "", onerror: ({ target }) => target.replaceWith(drawn) });
}

function described(element, look, count) {
  const price = look.price && `${look.price.name} ${look.price.value}`;
  const state = look.marks.map(({ text }) => text);
  const words = [
    look.title + (count > 1 ? ` ×${count}` : ""),
    look.colour,
    price,
    ...look.symbols,
    ...state,
    look.text,
  ];
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", words.filter(Boolean).join(". "));
  element.dataset.card = look.id;
  lookOf.set(element, look);
  return element;
}

const wayOf = (text, look) => look.changes.find((change) => change.text === text)?.way;
const symbols = (look, texts = look.symbols) => texts.map((text) => h("span", { "data-way": wayOf(text, look) }, text));
const coin = ({ price }) => price && h("span.coin", { "data-way": price.way, title: price.name }, price.value);

/** That a card is attached shows in where it lies. */
function marks(look) {
  const shown = look.marks.filter(({ sort }) => sort !== "card");
  const drawn = shown.map(({ text, sort }) => h("span", { "data-sort": sort }, tagged(text)));
  return drawn.length > 0 && h("span.marks", {}, drawn);
}

export function face(look, count = 1) {
  const longest = Math.max(...look.name.split(" ").map((word) => word.length));
  const index = !look.numbered && look.index && h("span.index", {}, look.index);
  const terse = look.symbols.length === 0 && !look.numbered && look.text.length <= 44;
  const inside = h(
    `.inside${terse ? ".terse" : ""}${look.suited ? ".suited" : ""}${look.isNumberAlone ? ".nameless" : ""}`,
    {},
    look.suited ? h(".corner", {}, look.index, look.glyph) : h(".name", { "--letters": longest }, look.name),
    h(".art", {}, art(look), index, coin(look), marks(look)),
    look.symbols.length > 0 && h(".symbols", {}, symbols(look)),
    look.text && h(`.text${look.text.length > 60 ? ".long" : ""}${look.isTextShared ? ".shared" : ""}`, {}, look.text),
    look.colour && h(".colour", {}, look.colour),
  );
  const copies = count > 1 && h("span.count", {}, `×${count}`);
  return described(h(count > 1 ? ".card.several" : ".card", look.paint, inside, copies), look, count);
}

function head(look, count, ...more) {
  const name = [look.name, look.index, look.glyph].filter(Boolean).join(" ");
  return h(".head", {}, coin(look), h("b", {}, name), more, count > 1 && h("span.copies", {}, `×${count}`));
}

const spaced = (elements) => elements.map((element) => [element, " "]);

export function tile(look, count = 1) {
  const top = head(look, count, look.colour && count === 1 && h("i", {}, look.colour));
  const text = h(".text", {}, spaced(symbols(look)), look.text);
  return described(h(".tile", look.paint, top, marks(look), text), look, count);
}

/** A tile without its text. */
export function brief(look, count = 1) {
  const text = look.symbols.length > 0 && h(".text", {}, spaced(symbols(look)));
  return described(h(".tile.brief", look.paint, head(look, count), marks(look), text), look, count);
}

export function chip(look, count = 1) {
  const colour = look.varies_in_colour && h("i", {}, look.colour);
  const changed = look.changes.map(({ text }) => text);
  const state = [changed.length > 0 && h("span.symbols", {}, symbols(look, changed)), marks(look)];
  const copies = count > 1 && h("b", {}, `×${count}`);
  return described(h(".chip", look.paint, look.short, colour, copies, state), look, count);
}

/** The number or emblem alone, for a place whose heading says the rest. */
export function mini(look, count = 1) {
  const sign = look.numbered ? [look.index, look.glyph] : emblem(look);
  const colour = look.varies_in_colour && h("i", {}, look.colour[0].toUpperCase());
  const copies = count > 1 && h("span.count", {}, `×${count}`);
  return described(h(".mini", look.paint, sign, colour, copies, marks(look)), look, count);
}

export const DRAWN_AS = { cards: face, tiles: tile, briefs: brief, chips: chip, minis: mini };

export function back(text, paint) {
  const label = `A hidden card ${text ?? ""}`;
  return h(".card.back", { role: "img", "aria-label": label, ...paint }, text && h("span", {}, text));
}
