// Makes the parts of the legal moves clickable, and reachable by keyboard.

import { preview } from "./cards.js";
import { byId } from "./dom.js";

let touching = false;

/** Lasts for one drawing of the table, and remembers which tokens found a place on it. */
export class Targets {
  placed = new Set();
  #seen = new Map();

  constructor(choice, hinted, onPick) {
    Object.assign(this, { choice, hinted, onPick });
  }

  offer(element, token, copies = 1) {
    const number = this.#seen.get(token) ?? 0;
    const key = `${token} #${number}`;
    this.#seen.set(token, number + 1);
    const held = this.choice.holds(key);
    if (!held && !this.choice.next.has(token)) return element;
    this.placed.add(token);
    element.classList.add("target");
    element.classList.toggle("held", held);
    element.classList.toggle("hinted", Boolean(this.hinted?.tokens.includes(token)));
    element.setAttribute("role", "button");
    element.setAttribute("aria-pressed", held);
    element.tabIndex = 0;
    element.dataset.key = key;
    element.addEventListener("click", (event) => {
      event.stopPropagation();
      // A finger cannot hover, so its first tap shows the card and the second plays it.
      if (touching && element.dataset.card && !held && !element.classList.contains("raised")) {
        document.querySelector(".raised")?.classList.remove("raised");
        element.classList.add("raised");
        preview(element);
      } else {
        preview(null);
        this.onPick(token, key, copies);
      }
    });
    return element;
  }
}

export function choices() {
  return ["#hand .target", "#board .target", "#buttons .move"].flatMap((all) => [...document.querySelectorAll(all)]);
}

export function numberChoices() {
  choices()
    .slice(0, 9)
    .forEach((element, n) => element.setAttribute("aria-keyshortcuts", n + 1));
}

export function watchKeys(onEscape) {
  document.addEventListener("pointerdown", ({ pointerType }) => {
    touching = pointerType === "touch";
    document.body.classList.remove("keyboard");
  });
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || byId("dialog").open || target.matches("select")) return;
    touching = false;
    document.body.classList.add("keyboard");
    const all = choices();
    const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
    if (step) all.at((Math.max(all.indexOf(target), step > 0 ? -1 : 0) + step) % all.length)?.focus();
    else if (key === "Escape") onEscape();
    else if (event.repeat) return;
    else if (/^[1-9]$/.test(key)) all[key - 1]?.click();
    else if ((key === "Enter" || key === " ") && target.matches(".target")) target.click();
    else if (/^[a-z?]$/.test(key)) document.querySelector(`[aria-keyshortcuts="${key}"]`)?.click();
    else return;
    event.preventDefault();
  });
}
