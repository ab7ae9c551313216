// Makes the parts of the legal moves clickable, and reachable by keyboard.

import { lookOf } from "./cards.js";
import { byId } from "./dom.js";
import { read } from "./reader.js";

const DOUBLE_CLICK = { milliseconds: 450, pixels: 24 };

let touching = false;

/** Whether a card that is drawn whole has nothing to add to its number. Enlarging it would only hide the table. */
function isObvious(element) {
  const look = element.closest("#hand, .slot, .cascade") && lookOf.get(element.closest("[data-card]"));
  return Boolean(look?.numbered && (!look.text || look.isTextShared));
}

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
    element.classList.toggle("held", held > 0);
    if (copies > 1) element.dataset.copies = held > 0 ? `${held} picked` : "";
    element.classList.toggle("hinted", Boolean(this.hinted?.tokens.includes(token)));
    element.setAttribute("role", "button");
    element.setAttribute("aria-pressed", held > 0);
    element.tabIndex = 0;
    element.dataset.key = key;
    element.addEventListener("click", (event) => {
      event.stopPropagation();
      read(isObvious(event.target) ? null : event.target);
      // A finger cannot hover, so a tap is also how a card is read. So is a click on a card that lies at a seat.
      const inSeat = element.matches(".seat") && event.target.closest("[data-card]");
      this.onPick(token, key, copies, touching || Boolean(inSeat));
    });
    return element;
  }
}

export function choices() {
  return ["#hand .target", "#board .target", "#buttons .move:enabled"].flatMap((all) => [
    ...document.querySelectorAll(all),
  ]);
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
    else if (event.repeat) return void (/^(Enter| )$/.test(key) && event.preventDefault());
    else if (/^[1-9]$/.test(key)) all[key - 1]?.click();
    else if ((key === "Enter" || key === " ") && target.matches(".target")) target.click();
    else if (/^[a-z?]$/.test(key)) document.querySelector(`[aria-keyshortcuts="${key}"]`)?.click();
    else return;
    event.preventDefault();
  });
}

/** Drops the second click of a double click, which would land on whatever the first has put there. */
export function watchDoubleClicks(question) {
  let last = { timeStamp: -Infinity };
  const filter = (event) => {
    const { detail, timeStamp, clientX, clientY, target } = event;
    if (detail === 0) return; // by keyboard
    const near = Math.hypot(clientX - last.clientX, clientY - last.clientY) < DOUBLE_CLICK.pixels;
    const isSecond = detail > 1 || (near && timeStamp - last.timeStamp < DOUBLE_CLICK.milliseconds);
    const element = target.closest(".target, #buttons button");
    const key = element?.dataset.key;
    // Several like cards are picked by clicking their stack again.
    const picksAnother = element?.matches(".held[data-copies]") && key === last.key && question() === last.question;
    last = { timeStamp, clientX, clientY, key, question: question() };
    if (element && isSecond && !picksAnother) event.stopPropagation();
  };
  document.addEventListener("click", filter, true);
}
