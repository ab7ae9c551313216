// Decides which recap lies over the board, and fetches its working.

import { get } from "./connection.js";
import { shareOut } from "./places.js";
import { outcome } from "./prompt.js";

export class Recaps {
  #asked = false; // the viewer has opened the scores
  #resultSeen = false;
  #fetched = { key: null, position: null };

  constructor(page, onChange) {
    Object.assign(this, { page, onChange });
  }

  /** A round's end holds the next question back until it has been seen. */
  get isBlocking() {
    return this.page.recent.unseen.length > 0;
  }

  current() {
    const { table, recent } = this.page;
    const [round] = recent.unseen;
    const now = `${table.story} ${recent.events.length}`;
    if (round) {
      const position = this.#position(`${table.story} round ${round.event}`, { round: round.event });
      return { title: `${round.title} is over`, closing: round.closing, button: "Continue", position };
    }
    if (table.view.result && !this.#resultSeen) {
      const closing = recent.closing(-1);
      return {
        title: outcome(table.view, this.page),
        closing,
        button: "See the table",
        isResult: true,
        position: this.#position(now),
      };
    }
    return this.#asked
      ? { title: "The scores so far", closing: [], button: "Close", position: this.#position(now) }
      : null;
  }

  #position(key, query = {}) {
    if (key !== this.#fetched.key) {
      const keeps = this.#asked && !query.round; // The scores so far do not blink at each move.
      const fetched = (this.#fetched = { key, position: keeps ? this.#fetched.position : null });
      get("working", { ...this.page.connection.asking, ...query }).then(
        (position) => {
          shareOut(position.view, this.page.layout);
          fetched.position = position;
          if (fetched === this.#fetched) this.onChange();
        },
        () => (fetched.key = null),
      );
    }
    return this.#fetched.position;
  }

  open() {
    this.#fetched = { key: null, position: null };
    [this.#asked, this.#resultSeen] = [!this.page.table.view.result, false];
    this.onChange();
  }

  close() {
    if (!this.page.recent.unseen.shift())
      [this.#asked, this.#resultSeen] = [false, Boolean(this.page.table.view.result)];
    this.onChange();
  }
}
