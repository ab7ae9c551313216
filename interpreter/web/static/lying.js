// The cards of a zone as they lie now: with their counters, their changed values and what is attached to them.

import { label, meaning, parts, spoken, valueText } from "./words.js";

const isPlace = (value) => typeof value === "object" && value?.zone !== undefined;

/** For each `zone position`, the cards that a variable attaches to the card there. */
export function attachmentsIn(view) {
  const found = new Map();
  for (const [text, zone] of Object.entries(view.zones)) {
    zone.state?.forEach((state, place) => {
      const bearer = Object.values(state).find(isPlace);
      const key = bearer && zone.cards[place] && `${bearer.zone} ${bearer.position}`;
      if (key && key !== `${text} ${place}`) found.set(key, [...(found.get(key) ?? []), { text, place }]);
    });
  }
  return found;
}

function mark(name, value, { sort }) {
  if (typeof value === "boolean") return value ? label(name) : `not ${label(name)}`;
  return `${label(name)} ${isPlace(value) ? spoken(value.card) : valueText(value, sort)}`;
}

/** A look with `marks` for the variables on the card, and with `changes` in place of the symbols that no longer hold. */
function lookWith(look, state, owner, { layout, guide, looks }) {
  const now = { ...look, marks: [], changes: [], meanings: [...look.meanings] };
  for (const [name, value] of Object.entries(state)) {
    const variable = meaning(layout.card_variables, name);
    if (variable) {
      // That a card belongs to the player before whom it lies goes without saying.
      if (layout.bookkeeping.includes(name) || (variable.sort === "player" && value === owner)) continue;
      const text = mark(name, value, variable);
      now.marks.push({ text, sort: variable.sort });
      now.meanings.unshift([text, meaning(guide.variables, name)]);
      continue;
    }
    if (name === "abilities" && !Object.hasOwn(look.attributes, name)) {
      now.marks.push({ text: value === null ? "no abilities" : `acts as ${spoken(value)}`, sort: "flag" });
      now.text = [...looks.values()].find(({ kind }) => kind === value)?.text ?? "";
      continue;
    }
    const [printed, said] = [look.attributes[name], spoken(name)];
    const isOld = (symbol) => symbol === said || symbol.startsWith(`${said} `) || symbol === spoken(printed);
    const text = typeof value === "boolean" ? (value ? said : `no ${said}`) : `${said} ${valueText(value)}`;
    const change = { text, way: value < printed ? "down" : "up" };
    now.meanings = now.meanings.filter(([heading]) => !isOld(heading));
    now.meanings.unshift([text, `(Printed: ${valueText(printed)}.) ${meaning(guide.attributes, name)}`]);
    if (name === look.price?.name) now.price = { name, value, way: change.way };
    else if (now.symbols.some(isOld)) now.symbols = now.symbols.map((symbol) => (isOld(symbol) ? text : symbol));
    else now.symbols = [...now.symbols, text];
    now.changes.push(change);
  }
  return now;
}

/** One known card of a zone. Cards with the same `likeness` cannot be told apart. */
export function cardAt(text, place, scene) {
  const zone = scene.view.zones[text];
  const [id, state] = [zone.cards[place], zone.state?.[place] ?? {}];
  const look = lookWith(scene.looks.get(id), state, parts(text).owner, scene);
  const attached = scene.attachments.get(`${text} ${place}`) ?? [];
  const likeness = JSON.stringify([id, look.marks, look.changes, attached]);
  return { id, text, place, look, attached, likeness };
}

/** Whether a card is drawn with the one that bears it. That must itself be drawn in its own place. */
export function isBorne(text, place, { view }) {
  const bearerOf = (zone, at) => Object.values(view.zones[zone].state?.[at] ?? {}).find(isPlace);
  const bearer = bearerOf(text, place);
  const zone = bearer && view.zones[bearer.zone];
  return zone?.visible === "all" && Boolean(zone.cards[bearer.position]) && !bearerOf(bearer.zone, bearer.position);
}

/** The known cards of a zone, top first, and then those whose places are not known. */
export function cardsIn(text, scene) {
  const zone = scene.view.zones[text];
  const placed = zone.cards.flatMap((id, place) => (id ? cardAt(text, place, scene) : []));
  const loose = zone.known.map((id) => {
    const likeness = JSON.stringify([id, [], [], []]);
    return { id, text, look: scene.looks.get(id), attached: [], likeness };
  });
  return [...placed, ...loose];
}
