// Draws the question, and a button or card for every part of a move that has no place on the board.

import { back, face, tile } from "./cards.js";
import { isDone } from "./choice.js";
import { send } from "./connection.js";
import { button, byId, fill, h } from "./dom.js";
import { trying } from "./notices.js";
import { occupant, standIn } from "./seats.js";
import { capital, fullLabel, listing, personName, seatName, slotName, spoken, tagged, valueText } from "./words.js";

const MOST_REPEATED = 4; // zones that get a button although they can be clicked on the board

function argumentText({ type, value, position, slot }, looks) {
  if (slot && (type === "zone" || value === null)) return slotName(slot);
  if (position !== undefined) return `card ${position + 1}`;
  return type === "card" ? looks.get(value).title : valueText(value, type);
}

const sentenceCase = (text) => capital(text).replace(/^P(?=\d+\b)/, "p");

function moveText(move, looks) {
  const texts = move.arguments.map((argument) => argumentText(argument, looks));
  const [first, last] = [move.arguments[0], move.arguments.at(-1)];
  const isAimed = first?.type === "card" && ["zone", "player"].includes(last.type);
  const words = isAimed ? `${listing(texts.slice(0, -1))} → ${texts.at(-1)}` : listing(texts);
  return sentenceCase(move.action ? `${spoken(move.action)} ${words}`.trim() : words || move.text);
}

export function outcome({ result, seat, players }, { layout, recent }) {
  if (layout.together) {
    const said = recent.events.findLast(({ type }) => type === "over")?.sentence ?? "";
    if (!/(wins|loses)$/.test(said)) return `Game over, with a score of ${result.scores[0]}.`;
    return `Game over: ${players === 1 && seat !== null ? `you ${said.endsWith("wins") ? "win" : "lose"}` : said}.`;
  }
  const names = result.winners.map((winner) => (winner === seat ? "you" : seatName(winner)));
  return `Game over: ${listing(names) || "nobody"} ${names.length > 1 || names[0] === "you" ? "win" : "wins"}.`;
}

/** The people whom the game waits for, and who are not at the table. */
function missing({ view, seats, people }) {
  const isMissing = (seat) => seats[seat] === "person" && !people[seat].present && !people[seat].stand_in;
  return view.waiting.filter((seat) => seat !== view.seat && isMissing(seat));
}

function sentence(scene) {
  const { view, looks, halted, paused, people } = scene;
  if (view.result) return outcome(view, scene);
  if (people[view.seat]?.stand_in) return "A bot is playing for you.";
  if (view.decision) return sentenceCase(view.decision.prompt);
  if (halted) return "A bot cannot go on. The table waits for its host.";
  if (paused) return "The table waits for its host.";
  const cards = view.picked.filter((id) => looks.has(id)).map((id) => looks.get(id).title);
  const picked = view.answer ? [spoken(view.answer)] : cards;
  const named = (seat) => seatName(seat) + (missing(scene).includes(seat) ? ` (${occupant(seat, scene)})` : "");
  return `${picked.length > 0 ? `You chose ${listing(picked)}. ` : ""}Waiting for ${listing(view.waiting.map(named))}…`;
}

function drawTray({ targets, looks, handTiles }) {
  const zones = new Map();
  const offered = targets.choice.moves.flatMap(({ tokens, arguments: all }) =>
    tokens.map((token, n) => [token, all[n]]),
  );
  for (const [token, argument] of new Map([...offered, ...targets.choice.next])) {
    const isWanted = targets.choice.next.has(token) || targets.choice.picks.some((pick) => pick.token === token);
    if (argument.type !== "card" || !isWanted || targets.placed.has(token)) continue;
    const card =
      argument.value === null
        ? back(String(argument.position + 1))
        : (handTiles ? tile : face)(looks.get(argument.value));
    zones.set(argument.zone, [
      ...(zones.get(argument.zone) ?? []),
      targets.offer(card, token, argument.value === null ? 1 : Infinity),
    ]);
  }
  return [...zones].map(([text, cards]) =>
    h(".zone.tray", {}, h("h3", {}, tagged(fullLabel(text))), h(".cards", {}, cards)),
  );
}

function moveButton(key, text, onclick, { hinted, help, disabled, opens } = {}) {
  const properties = { onclick, disabled, "data-key": key, title: help || null };
  return h(
    `button.move${hinted ? ".hinted" : ""}${opens ? ".opens" : ""}`,
    properties,
    h("span", {}, tagged(text)),
    help && h("small", {}, help),
  );
}

/** A button for each player, zone, number or value that may be picked. */
function valueButtons({ targets: { choice, hinted, placed }, looks }, { pick }) {
  const all = [...choice.next].filter(([, { type }]) => type !== "card" && type !== "shortcut");
  const zones = all.filter(([token, { type }]) => type === "zone" && placed.has(token));
  const loose = all.filter((one) => !zones.includes(one) || (zones.length <= MOST_REPEATED && !one[1].slot));
  return loose.map(([token, argument]) =>
    moveButton(token, sentenceCase(argumentText(argument, looks)), () => pick(token, token, Infinity), {
      hinted: hinted?.tokens.includes(token),
    }),
  );
}

function doneText({ view, reaction }) {
  const isPick = view.decision.moves.every(({ action }) => action === null) && view.decision.moves.length > 1;
  return reaction ? "Pass" : isPick && view.picked.length === 0 ? "Pick none" : "Done";
}

function choiceButtons(scene, handlers) {
  const {
    targets: { choice, hinted },
    looks,
  } = scene;
  const play = (move) => () => handlers.play([move.text]);
  if (choice.settled) return moveButton("confirm", `✓ ${moveText(choice.settled, looks)}`, play(choice.settled));
  const unfinished = choice.open.filter((one) => one.left.length > 0 && !one.isShortcut);
  const actions = new Map(unfinished.filter((one) => one.action).map((one) => [one.action, one]));
  const choosing = !choice.begun && actions.size > 0 && actions.size + choice.whole.length > 1;
  const verbs = [...actions].map(([action, one]) => {
    const only = unfinished.every((other) => other.action !== action || other.text === one.text);
    const [text, onclick] = only
      ? [moveText(one, looks), play(one)]
      : [`${capital(spoken(action))}…`, () => handlers.begin(action)];
    return moveButton(`action ${action}`, text, onclick, {
      hinted: hinted?.action === action,
      help: one.help,
      opens: !only,
    });
  });
  const whole = (one) =>
    moveButton(`move ${one.text}`, isDone(one) ? doneText(scene) : moveText(one, looks), play(one), {
      hinted: hinted?.text === one.text,
      help: one.help,
    });
  const [named, done] = [choice.whole.filter((one) => one.action), choice.whole.filter((one) => !one.action)];
  return [named.map(whole), choosing ? verbs : valueButtons(scene, handlers), done.map(whole)];
}

function severalButtons(scene, handlers) {
  const { answer, picks } = scene.targets.choice;
  const text = picks.length > 0 || !answer ? "✓ Confirm" : "Pick none";
  return [
    valueButtons(scene, handlers),
    moveButton("confirm", text, () => handlers.play(answer), { disabled: !answer }),
  ];
}

/** How many are picked, and those that no card on the table shows to be. */
function progress({ picks, amounts: { least, most } }) {
  const exactly = most !== null && least === most;
  const range = most === null || exactly ? "" : least === 0 ? ` (at most ${most})` : ` (${least} to ${most})`;
  const loose = picks.filter(({ token }) => !/^(card|blind|zone) /.test(token)).map(({ text }) => spoken(text));
  return `${picks.length}${exactly ? ` of ${most}` : ""} picked${range}${loose.length > 0 ? `: ${listing(loose)}` : ""}`;
}

function tableButtons(scene, { showResult }) {
  const { view, people, designer } = scene;
  const own = designer ? designer.seat : view.seat;
  const mayAct = designer || own !== null;
  if (view.result) {
    const asked = people.flatMap(({ rematch }, seat) => (rematch ? personName(seat) : []));
    const text =
      asked.length > 0 ? `Play again (${listing(asked)} ${asked.length > 1 ? "want" : "wants"} to)` : "Play again";
    return [
      button("Result", showResult),
      mayAct && h("button.again", { onclick: trying(() => send("rematch")) }, text),
    ];
  }
  if (people[view.seat]?.stand_in) return button("Take my seat back", standIn(view.seat, false), { class: "gold" });
  const gone = mayAct && !view.decision ? missing(scene).filter((seat) => !people[seat].free) : [];
  return gone.map((seat) => button(`Let a bot stand in for ${personName(seat)}`, standIn(seat, true)));
}

export function drawPrompt(scene, handlers) {
  const { view, targets, looks } = scene;
  const { choice, hinted } = targets;
  const text = handlers.goOn ? "The round is over." : sentence(scene);
  const doing = new Set(choice.open?.map((move) => move.action));
  const verb = doing.size === 1 && !choice.whole.length && [...doing][0];
  const asides = [
    scene.reaction && !handlers.goOn && tagged(scene.recent.lastAction),
    choice.amounts && progress(choice),
    hinted
      ? `Hint: ${moveText(hinted, looks)}`
      : verb && [`${capital(spoken(verb))}… `, h("small", {}, choice.open[0].help)],
  ];
  const prompt = h(
    "p",
    {},
    tagged(text),
    asides.map((aside) => aside && h("em", {}, aside)),
  );
  // Writing the same words again would have a screen reader repeat them.
  if (byId("prompt").textContent !== prompt.textContent) fill(byId("prompt"), [...prompt.childNodes]);
  byId("dock").dataset.stage = handlers.goOn ? "recap" : view.result ? "over" : view.decision ? "asked" : "waiting";
  byId("hand").prepend(...drawTray(scene));
  fill(
    byId("buttons"),
    handlers.goOn
      ? moveButton("continue", "Continue", handlers.goOn)
      : [
          (choice.amounts ? severalButtons : choiceButtons)(scene, handlers),
          choice.begun && button("Cancel", handlers.cancel),
          tableButtons(scene, handlers),
        ],
  );
}
