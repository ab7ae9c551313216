// Holds what the page knows, and draws it again whenever that changes.

import { drawBoard, facts } from "./board.js";
import { preview, watchPointer } from "./cards.js";
import { Choice } from "./choice.js";
import { Connection, send } from "./connection.js";
import { byId, fill } from "./dom.js";
import { looksOf } from "./looks.js";
import { fly } from "./motion.js";
import { notify, refused } from "./notices.js";
import { drawPrompt } from "./prompt.js";
import { drawPad, extendLog } from "./side.js";
import { Targets, numberChoices, watchKeys } from "./targets.js";
import { drawTools } from "./tools.js";
import { seatName } from "./words.js";

const page = {
  table: null,
  looks: null,
  latest: new Map(), // the last thing that each seat did
  choice: new Choice(null),
  hinted: null,
  pressing: false, // a click is lost if its element is replaced between press and release
  stale: false,
  connection: new Connection(receive, (trouble) => notify("trouble", trouble)),
  passing: {
    // Passing at once tells other people that there was no choice, so it is the default only among bots.
    wanted: () => JSON.parse(sessionStorage.passing ?? page.table.seats.filter((seat) => seat === "person").length < 2),
    set: (wanted) => (sessionStorage.passing = wanted),
  },
  async hint() {
    const { question, view } = page.table;
    notify("thinking", "The search bot is thinking…");
    const { move } = await send("hint", { seat: view.seat }).finally(() => notify("thinking"));
    if (question !== page.table.question) return;
    page.hinted = page.choice.moves.find((one) => one.text === move);
    draw();
  },
};

async function play(move) {
  const { question, view } = page.table;
  if (!page.choice.moves.some((one) => one.text === move.text)) return;
  page.choice = new Choice(null);
  page.hinted = null;
  draw();
  try {
    await send("move", { seat: view.seat, question, move: move.text });
  } catch (error) {
    refused(error);
    if (question === page.table.question) page.choice = new Choice(page.table.view.decision);
    draw();
  }
}

const redrawing =
  (change) =>
  (...values) => {
    change(...values);
    if (page.choice.settled) play(page.choice.settled);
    else draw();
  };
const handlers = {
  play,
  pick: redrawing((...pick) => page.choice.toggle(...pick)),
  begin: redrawing((action) => page.choice.begin(action)),
  cancel: redrawing(() => page.choice.clear()),
};

function draw() {
  const { table, looks, latest, choice, hinted } = page;
  if (!table) return;
  page.stale = page.pressing;
  if (page.stale) return;
  const focused = document.activeElement?.dataset.key;
  const raised = document.querySelector(".raised")?.dataset.key;
  const scrolled = byId("board").scrollTop;
  const again = table.designer && (() => send("new", { players: table.view.players, seed: "" }).catch(refused));
  const scene = () => ({
    ...table,
    open: table.designer?.open,
    looks,
    latest,
    targets: new Targets(choice, hinted, handlers.pick),
  });
  document.title = `${table.view.decision ? "● Your move · " : ""}${table.view.game}`;
  fill(byId("title"), table.view.game);
  fill(byId("facts"), facts(table, null));
  drawTools(page);
  drawPad(table);
  drawBoard(scene, (drawn) => drawPrompt(drawn, { ...handlers, again }));
  numberChoices();
  byId("board").scrollTop = scrolled;
  const keyed = (key) => key && document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  keyed(focused)?.focus({ preventScroll: true });
  keyed(raised)?.classList.add("raised");
}

function tellDesigner({ problem, warnings, doubts, news }, before) {
  notify("problem", problem?.text, { title: problem?.title });
  const title = doubts ? "The deck may be wrong:" : "The rules work, but look at this:";
  notify("warning", warnings, { title });
  if (before && news && news.number !== before.news?.number)
    notify("news", news.text, { seconds: news.lasting ? 600 : 5 });
}

function receive(table) {
  const before = page.table;
  const afresh = table.since === 0 && table.story !== before?.story;
  page.table = table;
  if (table.cards) page.looks = looksOf(table.cards);
  if (afresh) page.latest.clear();
  for (const { player, minor, type, sentence } of table.events) {
    if (type === "gather") page.latest.clear();
    if (player !== null && !minor && !["turn", "deal"].includes(type))
      page.latest.set(player, sentence.replace(`${seatName(player)} `, ""));
  }
  const asked = table.question !== before?.question;
  if (asked) {
    page.choice = new Choice(table.view.decision);
    page.hinted = null;
    preview(null);
  }
  if (table.designer) tellDesigner(table.designer, before?.designer);
  const follow = extendLog(table.events, afresh);
  const [only, other] = page.choice.moves;
  const canOnlyPass = only && !other && !only.action && only.tokens.length === 0;
  if (asked && canOnlyPass && table.seats[table.view.seat] === "person" && page.passing.wanted()) play(only);
  else draw();
  follow();
  if (asked) document.querySelector("#board .target")?.closest(".zone, .seat").scrollIntoView({ block: "nearest" });
  if (!afresh) fly(table.events, page.looks);
}

watchPointer();
watchKeys(() => {
  preview(null);
  handlers.cancel();
});
addEventListener(
  "pointerdown",
  ({ target, button }) => (page.pressing = button === 0 && Boolean(target.closest(".target, .move"))),
);
for (const release of ["pointerup", "pointercancel", "blur"]) {
  addEventListener(release, () => {
    page.pressing = false;
    setTimeout(() => page.stale && draw(), 50);
  });
}
addEventListener("resize", draw);
page.connection.follow();
