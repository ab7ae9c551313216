// Holds what the page knows, and draws it again whenever that changes.

import { drawBoard, makeRoom, relax } from "./board.js";
import { Choice, isDone, toldApart } from "./choice.js";
import { Connection, send } from "./connection.js";
import { byId, fill } from "./dom.js";
import { facts } from "./facts.js";
import { dismissWelcome, welcome } from "./help.js";
import { extendLog } from "./log.js";
import { looksOf } from "./looks.js";
import { attachmentsIn } from "./lying.js";
import { fly } from "./motion.js";
import { tell } from "./news.js";
import { showNotes } from "./notes.js";
import { notify, refused } from "./notices.js";
import { drawPad } from "./pad.js";
import { shareOut } from "./places.js";
import { drawPrompt } from "./prompt.js";
import { read, watchPointer } from "./reader.js";
import { drawRecap } from "./recap.js";
import { Recaps } from "./recaps.js";
import { Recent } from "./recent.js";
import { refreshSeats } from "./seats.js";
import { Several } from "./several.js";
import { Targets, numberChoices, watchDoubleClicks, watchKeys } from "./targets.js";
import { drawTools } from "./tools.js";
import { nameSeats, useLabels } from "./words.js";

const NO_CHOICE = new Choice(null);

const page = {
  table: null,
  looks: null,
  guide: null,
  layout: null,
  recent: null,
  recaps: null,
  choice: NO_CHOICE,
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

const isPlayable = ({ view, seats, people }) => seats[view.seat] === "person" && !people[view.seat].stand_in;

function choiceFor(table) {
  const { question, view, amounts } = table;
  if (table.people[view.seat]?.stand_in) return NO_CHOICE;
  const query = new URLSearchParams(page.connection.asking);
  const tryOut = (moves) => send(`try?${query}`, { seat: view.seat, question, moves });
  return amounts ? new Several(view, amounts, tryOut, draw) : new Choice(view, page.layout.sources);
}

/** The question is that of the choice on screen, which may be older than the table's. */
async function play(moves, { question, view } = page.table, quietly = false) {
  if (question !== page.table.question || page.choice === NO_CHOICE) return;
  page.choice = NO_CHOICE;
  page.hinted = null;
  read(null);
  if (!quietly) dismissWelcome(page.table);
  draw();
  try {
    await send("move", { seat: view.seat, question, moves });
  } catch (error) {
    const isStillAsked = question === page.table.question;
    // A move may have arrived although its answer was lost, and nobody asked for a pass that came too late.
    if (error.refused ? !quietly || isStillAsked : isStillAsked) refused(error);
    if (isStillAsked) page.choice = choiceFor(page.table);
    draw();
  }
}

function handlersFor(table) {
  const { choice, recaps } = page;
  const changing = (change, confirms) => {
    if (choice !== page.choice) return;
    change();
    if (choice.settled && !confirms) play([choice.settled.text], table);
    else draw();
  };
  return {
    play: (moves) => play(moves, table),
    pick: (token, key, copies, confirms) => changing(() => choice.toggle(token, key, copies), confirms),
    begin: (action) => changing(() => choice.begin(action)),
    cancel: () => changing(() => choice.begun && choice.clear()),
    goOn: recaps.isBlocking && (() => recaps.close()),
    showResult: () => recaps.open(),
  };
}

function draw() {
  const { table, looks, guide, layout, recent, recaps, hinted } = page;
  if (!table) return;
  page.stale = page.pressing;
  if (page.stale) return;
  const focused = document.activeElement?.dataset.key;
  const scrolled = ["board", "hand"].map((id) => [byId(id), byId(id).scrollTop]);
  const handlers = handlersFor(table);
  const [attachments, apart] = [attachmentsIn(table.view), toldApart(table.view)];
  const scene = () => ({
    ...table,
    open: table.designer?.open,
    looks,
    guide,
    layout,
    recent,
    attachments,
    apart,
    targets: new Targets(recaps.isBlocking ? NO_CHOICE : page.choice, hinted, handlers.pick),
  });
  document.title = `${table.view.decision ? "● Your move · " : ""}${table.view.game}`;
  fill(byId("title"), table.view.game);
  fill(byId("facts"), facts(scene(), null));
  drawTools(page);
  drawPad(scene(), handlers.showResult);
  const recap = recaps.current();
  byId("hand").hidden = Boolean(recap && (recap.isResult || recaps.isBlocking));
  drawBoard(scene, (drawn) => drawPrompt(drawn, handlers));
  drawRecap(recap, scene(), () => recaps.close());
  numberChoices();
  for (const [element, top] of scrolled) element.scrollTop = top;
  if (focused && !byId("dialog").open)
    document.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
}

function receive(table) {
  const before = page.table;
  const afresh = Boolean(table.cards);
  const names = ({ people }) => people.map((person) => person.name).join("\n");
  page.table = table;
  page.layout = table.layout ?? page.layout;
  shareOut(table.view, page.layout);
  nameSeats(table.people);
  if (afresh) {
    useLabels(table.guide.labels);
    Object.assign(page, { guide: table.guide, looks: looksOf(table.cards, table.guide), recent: new Recent() });
    page.recaps = new Recaps(page, draw);
    if (table.view.game !== before?.view.game) welcome(page);
  }
  page.recent.add(table.events, table.view, afresh);
  if (afresh || table.events.some(({ type }) => type === "gather")) makeRoom();
  else if (table.events.some(({ type, player }) => type === "round" || (type === "turn" && player === table.view.seat)))
    relax();
  const asked = afresh || table.question !== before.question || isPlayable(table) !== isPlayable(before);
  if (asked) {
    page.choice = choiceFor(table);
    page.hinted = null;
    read(null);
  }
  tell(page, before);
  refreshSeats(page);
  const whole = afresh || names(table) !== names(before);
  const follow = extendLog(whole ? page.recent.events : table.events, table, whole);
  const [only, other] = page.choice.moves;
  if (asked && only && !other && isDone(only) && isPlayable(table) && page.passing.wanted())
    play([only.text], table, true);
  else draw();
  follow();
  const first = asked && (document.querySelector("#middle .target") ?? document.querySelector("#board .target"));
  if (first) first.closest(".zone, .seat").scrollIntoView({ block: "nearest" });
  if (!afresh && byId("recap").hidden) fly(table.events, page.looks);
}

watchPointer();
watchDoubleClicks(() => page.choice);
watchKeys(() => {
  read(null);
  if (!byId("recap").hidden) page.recaps.close();
  else if (page.table) handlersFor(page.table).cancel();
});
byId("log").addEventListener("click", ({ target }) => {
  const [line, { designer, view }] = [target.closest("[data-event]"), page.table];
  const event = line && page.recent.events.find(({ index }) => index === Number(line.dataset.event));
  if (event && (designer || view.seat !== null) && getSelection().isCollapsed) showNotes(page, event);
});
addEventListener("pointerdown", ({ target, button }) => {
  page.pressing = button === 0 && Boolean(target.closest("#board, #dock, #recap, #pad, #facts"));
});
for (const release of ["pointerup", "pointercancel", "blur"]) {
  addEventListener(release, () => {
    page.pressing = false;
    setTimeout(() => page.stale && draw(), 50);
  });
}
addEventListener("resize", () => {
  makeRoom();
  draw();
});
page.connection.follow();
