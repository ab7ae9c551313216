// Teaches the game: a welcome for a newcomer, and the rules, the names and the deck under Help.

import { face } from "./cards.js";
import { button, byId, fill, h, memory, openDialog } from "./dom.js";
import { capital, label, spoken, withCode } from "./words.js";

const MOST_CARDS = 500;
const CONTROLS = [
  "Click what glows. Point at a card, or at a name with a dotted line, to read about it.",
  "A white dot marks what has changed since your last move. A dashed label is a card that you know to be in a hand.",
  "On a touch screen, a tap reads a card and marks it, and the gold button plays it.",
  "By keyboard: ← and → move, Enter picks, 1 to 9 pick at once, and Esc starts the move again.",
  "Click the score pad to see how each score is made up, and a line of the log to pin a note to it.",
];

const paragraphs = (texts) => texts.map((text) => h("p", {}, withCode(text)));

export function topic({ heading, paragraphs: before, steps, after }) {
  const list =
    steps.length > 0 &&
    h(
      "ol",
      {},
      steps.map((step) => h("li", {}, withCode(step))),
    );
  return [h("h3", {}, heading), paragraphs(before), list, paragraphs(after)];
}

function glossary(heading, name, ...tables) {
  const entry = ([key, text]) => [h("dt", {}, capital(name(key))), h("dd", {}, withCode(text))];
  const entries = tables.flatMap(Object.entries).map(entry);
  return entries.length > 0 && [h("h3", {}, heading), h("dl", {}, entries)];
}

export function showHelp({ table, looks, guide, passing }) {
  const box = h("input", { type: "checkbox", checked: passing.wanted(), onchange: () => passing.set(box.checked) });
  const deck = [...looks.values()].filter((look) => look.copies > 0).slice(0, MOST_CARDS);
  dismissWelcome(table);
  openDialog(
    table.view.game,
    h(
      ".rules",
      {},
      table.by && h("p.faint", {}, `By ${table.by}`),
      table.about && h("p", {}, table.about),
      !guide.written && h("p.faint", {}, "This outline is drawn from the rules file, which has no rules in words."),
      guide.topics.map(topic),
      glossary("On the cards", label, guide.attributes, guide.values),
      glossary("On the table", label, guide.zones, guide.variables),
      glossary("On the score pad", spoken, guide.scoring),
      h("h3", {}, "Using this page"),
      paragraphs(CONTROLS),
      h("label", {}, box, " Pass for me when I am asked but can do nothing (others may notice how quick I was)"),
      h("h3", {}, "The cards"),
    ),
    h(
      ".gallery",
      {},
      deck.map((look) => face(look, look.copies)),
    ),
  );
}

const welcomeKey = (table) => `welcomed ${table.view.game}`;

export function dismissWelcome(table) {
  if (byId("welcome").hidden) return;
  memory.set(welcomeKey(table), "yes");
  byId("welcome").hidden = true;
  dispatchEvent(new Event("resize"));
}

/** Stays until the player has opened the rules, dismissed it or moved, and comes once for each game. */
export function welcome(page) {
  const { table, guide } = page;
  byId("welcome").hidden = Boolean(memory.get(welcomeKey(table))) || table.view.seat === null || !guide.written;
  fill(
    byId("welcome"),
    h("p", {}, h("b", {}, "New to this game? "), h("span", {}, guide.topics[0]?.paragraphs[0])),
    button("How to play", () => showHelp(page), { class: "gold" }),
    button("×", () => dismissWelcome(table), { "aria-label": "Dismiss" }),
  );
}
