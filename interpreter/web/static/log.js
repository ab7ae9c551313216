// The log: the game's events, with the viewer's notes and what the table has announced between them.

import { byId, fill, h } from "./dom.js";
import { isTold } from "./recent.js";
import { tagged, told } from "./words.js";

const MOST_LINES = 1500;
const lineOf = (event) => h("li", { "data-type": event.type, "data-event": event.index }, tagged(told(event)));
let announced = -1;

function placeNotes(notes) {
  const log = byId("log");
  for (const old of log.querySelectorAll(".note")) old.remove();
  for (const { text, event } of notes.filter((note) => note.event !== null)) {
    const next = [...log.querySelectorAll("[data-event]")].find((line) => Number(line.dataset.event) >= event);
    log.insertBefore(h("li.note", {}, text), next ?? null);
  }
}

/** Gives a function to call once the page is laid out, which keeps the log at its end if it was there. */
export function extendLog(events, { notes, announcements }, afresh) {
  const log = byId("log");
  const following = afresh || log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  if (afresh) fill(log);
  log.append(...events.filter(isTold).slice(-MOST_LINES).map(lineOf));
  // A log that begins afresh cannot tell where the earlier ones belong, so it ends with those that matter.
  const fresh = announcements.filter(({ number, lasting }) => number > announced || (afresh && lasting));
  log.append(...fresh.map(({ text }) => h("li.announced", {}, tagged(text))));
  announced = announcements.at(-1)?.number ?? -1;
  placeNotes(notes);
  while (log.children.length > MOST_LINES) log.firstChild.remove();
  return () => following && (log.scrollTop = log.scrollHeight);
}
