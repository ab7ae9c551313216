// The bar of tools: help for everyone, and the designer's own.

import { face } from "./cards.js";
import { send } from "./connection.js";
import { button, byId, closeDialog, copyButton, download, fill, h, openDialog } from "./dom.js";
import { refused } from "./notices.js";
import { seatName, seatTag } from "./words.js";

const LARGEST_RECORDING = 16_000_000;

/** Runs a tool, and shows its refusal where it can be seen. */
const trying = (work) => async (event) => {
  try {
    await work(event);
  } catch (error) {
    if (!byId("dialog").open) return refused(error);
    byId("dialog").querySelector(".wrong")?.remove();
    byId("dialog").append(h("pre.wrong", { role: "alert" }, error.message));
  }
};

function select(name, options, current, onchange) {
  const option = ([value, text]) => h("option", { value, selected: String(value) === String(current) }, text);
  return h("select", { "aria-label": name, "data-key": name, onchange }, options.map(option));
}

function showHelp({ table, looks, passing }) {
  const box = h("input", { type: "checkbox", checked: passing.wanted(), onchange: () => passing.set(box.checked) });
  openDialog(
    table.view.game,
    table.by && h("p.faint", {}, `By ${table.by}`),
    table.about && h("p", {}, table.about),
    h(
      "p",
      {},
      "Click what glows. On a touch screen, tap a card to read it and again to play it. ",
      "By keyboard: ← and → move, Enter picks, 1 to 9 pick at once, and Esc starts the move again.",
    ),
    h("label", {}, box, " Pass for me when I can do nothing else (others may notice how quick I was)"),
    h(
      ".gallery",
      {},
      [...looks.values()]
        .filter((look) => look.copies > 0)
        .slice(0, 500)
        .map((look) => face(look, look.copies)),
    ),
  );
}

function showSeats(page, { seats, designer }) {
  const link = (path, name) => {
    const field = h("input", {
      readonly: true,
      value: (designer.address ?? location.origin) + path,
      "aria-label": name,
    });
    return [field, copyButton(field)];
  };
  const rows = seats.map((occupant, seat) => {
    const options = [...new Set(["person", ...designer.bots, occupant])].map((o) => [
      o,
      o === "person" ? o : `${o} bot`,
    ]);
    const change = trying(async ({ target }) => {
      const changed = await send("seat", { seat, occupant: target.value });
      showSeats(page, { seats: changed.seats, designer: { ...designer, links: changed.links } });
    });
    const path = designer.links[seat];
    return h(
      ".line",
      {},
      seatTag(seat),
      select(`Who plays ${seatName(seat)}`, options, occupant, change),
      path && link(path, `Link for ${seatName(seat)}`),
    );
  });
  const reach = designer.address
    ? ""
    : " These links work on this computer only: start with --host 0.0.0.0 to invite other devices.";
  openDialog(
    "Seats",
    h(
      "p",
      {},
      `A person's link shows that seat's cards and nothing else. Your own address is the designer's: keep it.${reach}`,
    ),
    rows,
    h(".line", {}, "Onlookers", link(designer.onlooker, "Link for onlookers")),
  );
}

function showNewGame({ table }) {
  const players = select(
    "Players",
    table.designer.players.map((n) => [n, n]),
    table.view.players,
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
    h("p.faint", {}, `This game's seed is ${table.designer.seed}.`),
    h("button.move", { onclick: start }, "Deal"),
  );
}

async function saveRecording() {
  const { name, text } = await send("recording");
  download(name, text);
}

function openRecording() {
  const onchange = trying(async ({ target }) => {
    if (target.files[0].size > LARGEST_RECORDING) throw new Error("That file is too large to be a recording.");
    await send("open", { text: await target.files[0].text() });
  });
  h("input", { type: "file", accept: ".json,application/json", onchange }).click();
}

async function showExample() {
  const { name, text, command } = await send("example");
  const field = h("textarea", { readonly: true, rows: 18, "aria-label": "The example" }, text);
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

let drawn;

export function drawTools(page) {
  const { view, designer } = page.table;
  const signature = JSON.stringify([view.seat, view.players, designer?.open, designer?.undo, Boolean(view.decision)]);
  if (signature === drawn) return; // redrawing would close an open list
  drawn = signature;
  const tool = (text, key, work, more) =>
    button(text, trying(work), { "aria-keyshortcuts": key, "data-key": text, title: `Key: ${key}`, ...more });
  const seats = Array.from({ length: view.players }, (_, seat) => [seat, `as ${seatName(seat)}`]);
  const sit = ({ target }) => page.connection.ask({ seat: target.value });
  fill(
    byId("tools"),
    designer && [
      tool("Undo", "u", () => send("undo"), { disabled: !designer.undo }),
      tool("Hint", "h", page.hint, { disabled: !view.decision }),
      tool("All cards", "a", () => page.connection.ask({ open: +!designer.open }), {
        "aria-pressed": String(designer.open),
      }),
      select("See the table", [...seats, ["none", "as onlooker"]], view.seat ?? "none", sit),
      tool("Seats", "p", () => showSeats(page, page.table)),
      tool("New", "n", () => showNewGame(page)),
      tool("Save", "s", saveRecording),
      tool("Open", "o", openRecording),
      tool("Example", "e", showExample),
    ],
    tool("Help", "?", () => showHelp(page)),
  );
}
