// Narrows the moves on offer to one as a player clicks their parts, in any order.

export const cardToken = (zone, id, place) => `card ${zone} ${id}${place === undefined ? "" : ` @${place}`}`;

function token({ type, value, zone, position, place, copy, slot }) {
  if (slot) return `zone ${slot}`;
  if (position !== undefined) return `blind ${zone} ${position}`;
  if (type !== "card") return `${type} ${value}`;
  return cardToken(zone, value, place) + (place === undefined && copy > 1 ? ` (${copy})` : "");
}

/** The tokens of those like cards that a view's question tells apart. Each of them is clicked by its place. */
export function toldApart({ decision, zones }) {
  const differ = ({ zone, value }) =>
    new Set(zones[zone].state?.filter((_, n) => zones[zone].cards[n] === value).map(JSON.stringify)).size > 1;
  const placed = (decision?.moves ?? []).flatMap((move) => move.arguments).filter(({ place }) => place !== undefined);
  return new Set(placed.filter((one) => one.copy > 1 || differ(one)).map(({ zone, value }) => cardToken(zone, value)));
}

/** The places of the cards that an argument stands for: its own, and those just like it that no other move names. */
function placesOf({ zone, value, place }, others, { zones }) {
  const { cards, state } = zones[zone];
  const named = others.filter((other) => other?.zone === zone && other.value === value).map((other) => other.place);
  const alike = (one, other) => JSON.stringify(state?.[one]) === JSON.stringify(state?.[other]);
  const nearest = (at) =>
    named.filter((other) => alike(at, other)).sort((one, other) => Math.abs(one - at) - Math.abs(other - at))[0];
  return cards.flatMap((id, at) => (id === value && (place === undefined || nearest(at) === place) ? at : []));
}

/** The tokens left once those taken are struck out, or null if one of those is not there. */
function without(tokens, taken) {
  const left = [...tokens];
  for (const one of taken) {
    if (!left.includes(one)) return null;
    left.splice(left.indexOf(one), 1);
  }
  return left;
}

const isCard = (token) => /^(card|blind) /.test(token);
export const isDone = (move) => move.action === null && move.arguments.length === 0;

/** The moves with their `tokens`. A move comes once for each way in which its cards can be clicked. */
export function movesOf(decision, view) {
  // A card that lies alone in a slot is clicked with its slot, so that one click can mean either.
  const withSlot = (argument) => {
    const text = argument.type === "zone" ? argument.value : argument.zone;
    const zone = view.zones[text];
    return zone?.grid && (argument.type === "zone" || zone.size === 1) ? { ...argument, slot: text } : argument;
  };
  const moves = (decision?.moves ?? []).map((move) => ({ ...move, arguments: move.arguments.map(withSlot) }));
  const apart = view && toldApart(view);
  return moves.flatMap((move) => {
    const ways = move.arguments.map((argument, n) => {
      if (argument.type !== "card" || !apart.has(cardToken(argument.zone, argument.value)))
        return [token({ ...argument, place: undefined, copy: argument.place === undefined ? argument.copy : 1 })];
      const others = moves.filter(({ action }) => action === move.action).map((other) => other.arguments[n]);
      const places = placesOf(argument, others, view);
      return places.length > 0 ? places.map((place) => token({ ...argument, place })) : [token(argument)];
    });
    const all = ways.reduce((begun, next) => begun.flatMap((tokens) => next.map((one) => [...tokens, one])), [[]]);
    const distinct = all.filter((tokens) => new Set(tokens).size === tokens.length);
    return (distinct.length > 0 ? distinct : all).map((tokens) => ({ ...move, tokens }));
  });
}

export class Choice {
  #ways;
  action = null;
  settled = null; // the move, once the clicks so far can mean no other
  picks = []; // each a token, and the key of the element that was clicked for it

  /** `sources` has the pile that an action draws from. A click on that pile then takes the action. */
  constructor(view, sources = {}) {
    this.moves = movesOf(view?.decision, view);
    const drawing = this.moves.filter((move) => move.arguments.length === 0 && Object.hasOwn(sources, move.action));
    const shortcuts = drawing.map((move) => ({ ...move, tokens: [`zone ${sources[move.action]}`], isShortcut: true }));
    this.#ways = [...this.moves, ...shortcuts];
    this.#narrow();
  }

  #narrow() {
    const taken = this.picks.map((pick) => pick.token);
    this.#narrowTo(taken);
    this.settled = taken.length > 0 && this.whole.length === 1 && this.next.size === 0 ? this.whole[0] : null;
    if (!this.settled) return;
    // Until the move is confirmed, its last part can be changed for another.
    this.#narrowTo(taken.slice(0, -1));
    this.whole = [this.settled];
  }

  #narrowTo(taken) {
    this.open = this.#ways
      .filter((move) => this.action === null || move.action === this.action)
      .map((move) => ({ ...move, left: without(move.tokens, taken) }))
      .filter((move) => move.left);
    this.next = new Map(); // each token that may be clicked now, with an argument that it stands for
    for (const move of this.open) {
      // Where a card goes, or at whom, is asked once the card has been picked.
      const waits = (one) => !isCard(one) && isCard(move.left[0]);
      for (const one of move.left.filter((one) => !waits(one))) {
        this.next.set(one, move.arguments[move.tokens.indexOf(one)] ?? this.next.get(one) ?? { type: "shortcut" });
      }
    }
    const whole = this.open.filter((move) => move.left.length === 0);
    const inOrder = (move) => move.tokens.every((one, n) => one === taken[n]);
    const best = whole.filter((move) => inOrder(move) || !whole.some((o) => o.action === move.action && inOrder(o)));
    this.whole = best.filter((move, n) => best.findIndex(({ text }) => text === move.text) === n);
  }

  get begun() {
    return this.action !== null || this.picks.length > 0;
  }

  holds(key) {
    return this.picks.filter((pick) => pick.key === key).length;
  }

  /** `copies` is how many like cards the clicked element stands for. */
  toggle(token, key, copies = 1) {
    const held = this.holds(key);
    if (this.settled && !held) this.picks.pop();
    if (this.next.has(token) && held < copies && !(this.settled && held)) this.picks.push({ token, key });
    else this.picks = this.picks.filter((pick) => pick.key !== key);
    this.#narrow();
  }

  begin(action) {
    this.action = action;
    this.#narrow();
  }

  clear() {
    this.picks = [];
    this.begin(null);
  }
}
