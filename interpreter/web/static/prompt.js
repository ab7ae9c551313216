// Draws the question, and a button or card for every part of a move that has no place on the board.

import { back, face } from "./cards.js";
import { button, byId, fill, h } from "./dom.js";
import { capital, fullLabel, seatName, spoken, tagged, valueText } from "./words.js";

const listing = (words) => new Intl.ListFormat("en").format(words);

function argumentText({ type, value, position }, looks) {
  if (position !== undefined) return `card ${position + 1}`;
  return type === "card" ? looks.get(value).title : valueText(value, type);
}

export function moveText(move, looks) {
  const words = listing(move.arguments.map((argument) => argumentText(argument, looks)));
  return capital(move.action ? `${spoken(move.action)} ${words}`.trim() : words || move.text);
}

function sentence({ view, looks, halted }) {
  if (view.result) {
    const names = view.result.winners.map((seat) => (seat === view.seat ? "you" : seatName(seat)));
    const verb = names.length > 1 || names[0] === "you" ? "win" : "wins";
    return `Game over: ${listing(names) || "nobody"} ${verb}.`;
  }
  if (view.decision) return capital(view.decision.prompt);
  if (halted) return "A bot cannot go on. The table waits for its host.";
  const picked = view.picked.filter((id) => looks.has(id)).map((id) => looks.get(id).title);
  return `${picked.length > 0 ? `You chose ${listing(picked)}. ` : ""}Waiting for ${listing(view.waiting.map(seatName))}…`;
}

function drawTray({ targets, looks }) {
  const zones = new Map();
  for (const [token, argument] of targets.choice.next) {
    if (argument.type !== "card" || targets.placed.has(token)) continue;
    const card = argument.value === null ? back(String(argument.position + 1)) : face(looks.get(argument.value));
    zones.set(argument.zone, [...(zones.get(argument.zone) ?? []), targets.offer(card, token, Infinity)]);
  }
  return [...zones].map(([text, cards]) => h(".zone.tray", {}, h("h3", {}, fullLabel(text)), h(".cards", {}, cards)));
}

function drawButtons({ targets, looks }, { play, begin, pick, cancel }) {
  const { choice, hinted } = targets;
  const move = (key, text, onclick, isHint, help) =>
    h(
      isHint ? "button.move.hinted" : "button.move",
      { onclick, "data-key": key, title: help || null },
      h("span", {}, tagged(text)),
      help && h("small", {}, help),
    );
  const unfinished = choice.open.filter((one) => one.left.length > 0);
  const actions = new Map(unfinished.filter((one) => one.action).map((one) => [one.action, one]));
  const choosing = !choice.begun && actions.size > 0 && actions.size + choice.whole.length > 1;
  const loose = [...choice.next].filter(([, { type }]) => type !== "card");
  const verbs = [...actions].map(([action, one]) => {
    const only = unfinished.filter((other) => other.action === action).length === 1;
    const [text, onclick] = only
      ? [moveText(one, looks), () => play(one)]
      : [`${capital(spoken(action))}…`, () => begin(action)];
    return move(`action ${action}`, text, onclick, hinted?.action === action, one.help);
  });
  const values = loose.map(([token, argument]) =>
    move(
      token,
      capital(argumentText(argument, looks)).replace(/^P(?=\d)/, "p"),
      () => pick(token, token, Infinity),
      hinted?.tokens.includes(token),
    ),
  );
  const whole = choice.whole.map((one) =>
    move(`move ${one.text}`, moveText(one, looks), () => play(one), hinted?.text === one.text, one.help),
  );
  const [named, done] = [
    whole.filter((_, n) => choice.whole[n].action),
    whole.filter((_, n) => !choice.whole[n].action),
  ];
  return [named, choosing ? verbs : values, done, choice.begun && button("Cancel", cancel)];
}

export function drawPrompt(scene, handlers) {
  const { view, targets, looks } = scene;
  const { choice, hinted } = targets;
  const text = sentence(scene);
  const doing = new Set(choice.open.map((move) => move.action));
  const verb = doing.size === 1 && !choice.whole.length && [...doing][0];
  const aside = hinted ? `Hint: ${moveText(hinted, looks)}` : verb && `${capital(spoken(verb))}…`;
  // Writing the same words again would have a screen reader repeat them.
  if (byId("prompt").textContent !== text + (aside || ""))
    fill(byId("prompt"), tagged(text), aside && h("em", {}, aside));
  byId("dock").dataset.stage = view.result ? "over" : view.decision ? "asked" : "waiting";
  byId("hand").prepend(...drawTray(scene));
  fill(
    byId("buttons"),
    drawButtons(scene, handlers),
    view.result && handlers.again && h("button.again", { onclick: handlers.again }, "Play again"),
  );
}
