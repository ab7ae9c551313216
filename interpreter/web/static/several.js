// A pick of several items. The table says what may follow the picks so far; none is played until all are confirmed.

import { isDone, movesOf } from "./choice.js";

/** Is clicked like a `Choice`. `tryOut` asks the table for the question that follows some moves. */
export class Several {
  picks = [];
  settled = null;
  #offered; // after the picks that the table has heard of; null if they complete the pick
  #heard = true;
  #asked = 0;

  constructor(view, amounts, tryOut, onChange) {
    Object.assign(this, { view, amounts, tryOut, onChange });
    this.moves = this.#offered = movesOf(view.decision, view);
  }

  get begun() {
    return this.picks.length > 0;
  }

  get next() {
    const room = this.amounts.most === null || this.picks.length < this.amounts.most;
    const moves = room ? (this.#offered ?? []).filter((move) => !isDone(move)) : [];
    return new Map(moves.map((move) => [move.tokens[0], move.arguments[0]]));
  }

  /** The moves that play the pick, or null while it is not enough. */
  get answer() {
    const [texts, done] = [this.picks.map((pick) => pick.text), this.#offered?.find(isDone)];
    return !this.#heard ? null : done ? [...texts, done.text] : this.#offered ? null : texts;
  }

  holds(key) {
    return this.picks.filter((pick) => pick.key === key).length;
  }

  toggle(token, key, copies = 1) {
    if (this.next.has(token) && this.holds(key) < copies)
      this.picks.push({ token, key, text: this.#offered.find((move) => move.tokens[0] === token).text });
    else this.picks = this.picks.filter((pick) => pick.key !== key);
    this.#ask();
  }

  clear() {
    this.picks = [];
    this.#ask();
  }

  async #ask() {
    const asked = ++this.#asked;
    this.#heard = !this.begun;
    if (!this.begun || !this.#offered) this.#offered = this.moves;
    if (!this.begun) return;
    const answer = await this.tryOut(this.picks.map((pick) => pick.text)).catch(() => null);
    if (asked !== this.#asked) return;
    if (answer) [this.#offered, this.#heard] = [answer.decision && movesOf(answer.decision, this.view), true];
    else {
      this.picks.pop();
      this.#ask();
    }
    this.onChange();
  }
}
