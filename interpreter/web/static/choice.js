// Narrows the moves on offer to one as a player clicks their parts, in any order.

export const cardToken = (zone, id) => `card ${zone} ${id}`;

export function token({ type, value, zone, position }) {
  if (position !== undefined) return `blind ${zone} ${position}`;
  return type === "card" ? cardToken(zone, value) : `${type} ${value}`;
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

export const isDone = (move) => move.action === null && move.arguments.length === 0;
export const movesOf = (decision) =>
  (decision?.moves ?? []).map((move) => ({ ...move, tokens: move.arguments.map(token) }));

export class Choice {
  action = null;
  settled = null; // the move, once the clicks so far can mean no other
  picks = []; // each a token, and the key of the element that was clicked for it

  constructor(decision) {
    this.moves = movesOf(decision);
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
    this.open = this.moves
      .filter((move) => this.action === null || move.action === this.action)
      .map((move) => ({ ...move, left: without(move.tokens, taken) }))
      .filter((move) => move.left);
    this.next = new Map(); // each token that may be clicked now, with an argument that it stands for
    for (const move of this.open) {
      for (const one of move.left) this.next.set(one, move.arguments[move.tokens.indexOf(one)]);
    }
    const whole = this.open.filter((move) => move.left.length === 0);
    const inOrder = (move) => move.tokens.every((one, n) => one === taken[n]);
    this.whole = whole.filter((move) => inOrder(move) || !whole.some((o) => o.action === move.action && inOrder(o)));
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
