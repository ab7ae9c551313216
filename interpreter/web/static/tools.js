// The bar of tools: seats, notes and help for everyone, and the designer's own.

import { send } from "./connection.js";
import { button, byId, closeDialog, copyButton, download, fill, h, openDialog, select } from "./dom.js";
import { showHelp } from "./help.js";
import { showNotes } from "./notes.js";
import { showAgain, trying } from "./notices.js";
import { showSeats } from "./seats.js";
import { counted, personName } from "./words.js";

const LARGEST_RECORDING = 16_000_000;

const PURPOSES = {
  Notes: "Pin a note to a move",
  Hint: "Ask the search bot for a move",
  "All cards": "Show the hidden cards too",
  Lines: "Go back to a game that an edit, an undo or a new deal left behind",
  Example: "Write this position as a test for the rules file",
};

function showNewGame({ table }) {
  const { designer, view } = table;
  const players = select(
    "Players",
    designer.players.map((n) => [n, n]),
    view.players,
  );
  const seed = h("input", { placeholder: "random", inputmode: "numeric", "aria-label": "Seed" });
  const start = trying(async () => {
    await send("new", { players: Number(players.value), seed: seed.value.trim() });
    closeDialog();
  });
  openDialog(
    "New game",
    h("label.line", {}, "Players", players),
    h("label.line", {}, "Seed", seed),
    h(
      "p.faint",
      {},
      designer.seed
        ? `This game's seed is ${designer.seed}.`
        : "This game's seed gives every card away, so it shows only with All cards.",
    ),
    h("p.faint", {}, "The game so far is kept under Lines."),
    h("button.move", { onclick: start }, "Deal"),
  );
}

export const returnTo = (line) => trying(() => send("return", { line }).then(closeDialog));

async function showLines() {
  const { lines } = await send("lines");
  const entry = ({ number, when, why, game, players, moves, over, own_rules, notes }) => {
    const time = new Date(1000 * when).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const facts = [
      `${game} for ${players}`,
      over && "finished",
      own_rules && "under its own rules",
      notes && counted(notes, "note"),
      time,
    ];
    const words = [
      h("b", {}, `${counted(moves, "move")}, ${why}`),
      h("p.faint", {}, facts.filter(Boolean).join(" · ")),
    ];
    return h("li.line", {}, h("div", {}, words), button("Return to it", returnTo(number)));
  };
  openDialog(
    "Lines of play",
    h("p", {}, "Whenever an edit, an undo or a new deal leaves a game behind, it is kept here with its own rules."),
    lines.length > 0 ? h("ul.lines", {}, lines.map(entry)) : h("p.faint", {}, "There are none yet."),
  );
}

async function saveRecording() {
  const { name, text } = await send("recording");
  download(name, text);
}

function openRecording() {
  const onchange = trying(async ({ target }) => {
    if (target.files[0].size > LARGEST_RECORDING) throw new Error("That file is too large to be a recording.");
    await send("open", { text: await target.files[0].text(), pause: true });
  });
  h("input", { type: "file", accept: ".json,application/json", onchange }).click();
}

async function showExample() {
  const { name, text, command } = await send("example");
  const field = h("textarea.code", { readonly: true, rows: 18, "aria-label": "The example" }, text);
  openDialog(
    "This position as an example",
    h(
      "p",
      {},
      "Paste the entry among the examples in your rules, or save the file and run ",
      h("code", {}, command),
      ".",
    ),
    field,
    h(
      ".line",
      {},
      copyButton(field),
      button("Save file", () => download(name, text)),
    ),
  );
}

/** Asks first if a friend's cards would show, since one slip would spoil their game. */
export function prying({ table }, what, work) {
  const { seats, people, view } = table;
  if (view.result || !people.some(({ free, host }, seat) => seats[seat] === "person" && !free && !host)) return work();
  const agree = trying(() => {
    closeDialog();
    return work();
  });
  openDialog(
    "Look at hidden cards?",
    h("p", {}, `${what} The other players will be told.`),
    h(".line", {}, button("Cancel", closeDialog), button("Go ahead", agree, { class: "gold" })),
  );
}

export const showAllCards = (page) => prying(page, "This shows every hand.", () => page.connection.ask({ open: 1 }));

/** A seat that nobody has taken becomes the host's own. Any other is only looked at, until the page is reloaded. */
async function changeSeat(page, { target }) {
  const { view, people } = page.table;
  const seat = target.value;
  target.value = view.seat ?? "none";
  if (seat === "none") return page.connection.ask({ seat });
  if (people[seat].free) await send("seat", { seat: Number(seat), occupant: "host" });
  if (people[seat].free || people[seat].host) return page.connection.ask({ seat: null });
  return prying(page, `This shows the cards of ${personName(Number(seat))}.`, () => page.connection.ask({ seat }));
}

/** What is unusual about the rules in use. These stay in sight when a notice has been dismissed. */
function flags({ problem, warnings, overrides, own_rules }) {
  const flag = (text, title, onclick, kind = "flag") => button(text, onclick, { class: kind, title });
  const tell =
    (name, text, ...more) =>
    () =>
      openDialog(name, h("p", {}, text), more);
  const replay = button(
    "Replay it under my file",
    trying(() => send("reload").then(closeDialog)),
  );
  return [
    problem && flag("Error", problem.title, () => showAgain("problem"), "flag bad"),
    warnings && flag("Warning", "Show it again", () => showAgain("warning")),
    own_rules &&
      flag(
        "Other rules",
        null,
        tell(
          "Other rules",
          "This game goes on under the rules that it was played with, not those in your file.",
          replay,
        ),
      ),
    overrides.map(({ name, value, file }) => {
      const text = `The table was started with --set ${name}=${value}, which overrides the file's ${file ?? "value"}.`;
      return flag(`--set ${name}=${value}`, text, tell("An option is overridden", text));
    }),
  ];
}

let drawn;

export function drawTools(page) {
  const { view, designer, people, seats } = page.table;
  const { open, undo, problem, warnings, overrides, own_rules } = designer ?? {};
  const names = people.map((_, seat) => [seat, `as ${personName(seat)}`]);
  const isCompany = seats.filter((seat) => seat === "person").length > 1;
  const signature = JSON.stringify([
    view.seat,
    names,
    isCompany,
    open,
    undo,
    problem,
    warnings,
    overrides,
    own_rules,
    !view.decision,
  ]);
  if (signature === drawn) return; // redrawing would close an open list
  drawn = signature;
  const tool = (text, key, work, more) =>
    button(text, trying(work), {
      "aria-keyshortcuts": key,
      "data-key": text,
      title: `${PURPOSES[text] ?? text}. Key: ${key}`,
      ...more,
    });
  fill(
    byId("tools"),
    tool("Help", "?", () => showHelp(page)),
    (designer || view.seat !== null) && tool("Notes", "m", () => showNotes(page)),
    (designer || isCompany) && tool("Seats", "p", () => showSeats(page)),
    designer && [
      tool("Undo", "u", () => send("undo"), { disabled: !undo }),
      tool("Hint", "h", page.hint, { disabled: !view.decision }),
      tool("All cards", "a", () => (open ? page.connection.ask({ open: null }) : showAllCards(page)), {
        "aria-pressed": String(open),
      }),
      select(
        "See the table",
        [...names, ["none", "as onlooker"]],
        view.seat ?? "none",
        trying((event) => changeSeat(page, event)),
      ),
      tool("New", "n", () => showNewGame(page)),
      tool("Lines", "l", showLines),
      tool("Save", "s", () => prying(page, "A save holds every card.", saveRecording)),
      tool("Open", "o", openRecording),
      tool("Example", "e", () => prying(page, "An example lists every card.", showExample)),
    ],
  );
  fill(byId("flags"), designer && flags(designer));
}
