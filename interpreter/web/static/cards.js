// Draws cards: a face, a one-line chip where room is short, a back, and the enlarged copy beside the pointer.

import { address } from "./connection.js";
import { byId, fill, h } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
const lookOf = new WeakMap();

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

export function chip(look, count = 1) {
  const colour = look.varies_in_colour && h("i", {}, look.colour);
  return described(h(".chip", look.paint, look.short, colour, count > 1 && h("b", {}, `×${count}`)), look, count);
}

export function back(text, paint) {
  const label = `A hidden card ${text ?? ""}`;
  return h(".card.back", { role: "img", "aria-label": label, ...paint }, text && h("span", {}, text));
}

/** Enlarges the card that an element belongs to, or puts the enlargement away. */
export function preview(element) {
  const card = element?.closest?.("[data-card]");
  const look = card && lookOf.get(card);
  const box = byId("preview");
  box.hidden = !look;
  if (!look) return;
  const notes = [...look.details, `${look.copies} in the game`];
  fill(
    box,
    face(look),
    h("p", {}, notes.join(" · ")),
    card.matches(".raised") && h("p.tap", {}, "Tap it again to pick it"),
  );
  const { left, right, top, bottom, width } = card.getBoundingClientRect();
  const [wide, high] = [box.offsetWidth, box.offsetHeight];
  const fits = [top - high - 14, bottom + 10].find((y) => y >= 0 && y + high <= innerHeight);
  const beside = right + wide + 10 < innerWidth ? right + 10 : left - wide - 10;
  const x = fits === undefined ? beside : left + (width - wide) / 2;
  box.style.left = `${Math.max(4, Math.min(x, innerWidth - wide - 4))}px`;
  box.style.top = `${fits ?? Math.max(4, Math.min(top, innerHeight - high - 4))}px`;
}

export function watchPointer() {
  let timer;
  document.addEventListener("pointerover", ({ target, pointerType }) => {
    if (pointerType !== "mouse") return;
    clearTimeout(timer);
    preview(null);
    timer = setTimeout(() => target.isConnected && preview(target), 350);
  });
  document.addEventListener("click", ({ target }) => target.closest(".target") || preview(target));
  document.addEventListener("keyup", ({ key, target }) => /^(Tab|Arrow)/.test(key) && preview(target));
}
