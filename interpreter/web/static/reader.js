// Enlarges the card, or explains the name, that is pointed at or tapped. It has its own place, clear of the prompt.

import { face, lookOf } from "./cards.js";
import { byId, fill, h, isPhone } from "./dom.js";
import { capital, withCode } from "./words.js";

const termOf = new WeakMap();

/** Gives an element a text to be read. */
export function explained(element, name, text) {
  if (!text) return element;
  termOf.set(element, [name, text]);
  element.dataset.term = "";
  element.setAttribute("aria-description", text);
  return element;
}

const entry = ([name, text]) => h("p", {}, h("b", {}, capital(name)), " ", withCode(text));

/** Shows what an element belongs to, or with null puts the reader away. */
export function read(element) {
  const found = element?.closest?.("[data-card], [data-term]");
  const [look, term, box] = [lookOf.get(found), termOf.get(found), byId("preview")];
  box.hidden = !look && !term;
  if (box.hidden) return;
  const facts = look && [...(look.meanings.length > 0 ? [] : look.details), `${look.copies} in the game`].join(" · ");
  fill(
    box,
    look && face(look),
    h(".meanings", {}, look ? [look.meanings.map(entry), h("p.faint", {}, facts)] : entry(term)),
  );
  // It lies over the log, or on a phone over the top of the board; but at the other end if the element is there.
  box.classList.toggle("low", !isPhone());
  const [own, covered] = [found, box].map((each) => each.getBoundingClientRect());
  const isCovered =
    own.top < covered.bottom && own.bottom > covered.top && own.right > covered.left && own.left < covered.right;
  if (isCovered) box.classList.toggle("low");
}

export function watchPointer() {
  let timer;
  document.addEventListener("pointerover", ({ target, pointerType }) => {
    if (pointerType !== "mouse") return;
    clearTimeout(timer);
    if (!byId("preview").hidden) read(target);
    else timer = setTimeout(() => target.isConnected && read(target), 250);
  });
  document.addEventListener("click", ({ target }) => read(target.closest("#preview") ? null : target));
  document.addEventListener("keyup", ({ key, target }) => /^(Tab|Arrow)/.test(key) && read(target));
}
