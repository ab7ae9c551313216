// Follows the log for what has just happened, so that nothing leaves the table unseen.

import { inHand } from "./places.js";
import { capital, parts, seatName, spoken, told } from "./words.js";

const MOST_CLOSING = 12;

export const isTold = (event) => !event.minor && event.type !== "turn";
const isChoice = (event) => ["action", "pick", "done"].includes(event.type) && !event.chance;

export class Recent {
  events = [];
  fresh = []; // the cards that have arrived somewhere since the viewer's last move
  used = new Set(); // the zones that have held a card
  sources = new Set(); // those that have given one
  drawnFrom = new Set(); // those that have, once play had begun
  largest = new Map(); // the most cards that each zone has been seen to hold
  pointed = new Map(); // by zone, the places that a hint or a turned card has drawn attention to
  trick = null; // the last round, if its cards have left the places where they were laid
  unseen = []; // rounds after which the table was cleared
  lastAction = "";
  #isUnnamed = false;
  #said = new Map(); // by seat, since the viewer's last move
  #last = new Map();
  #laid = new Map();
  #round = null;
  #ended = null;
  #choiceAt = 0;

  /** A round that ended before the viewer's last move counts as seen, if it comes in an old log. */
  add(events, view, isOld) {
    for (const event of events) {
      this.events.push(event);
      if (event.from && event.cards?.length > 0) this.used.add(event.from).add(event.to);
      if (event.from && event.cards?.length > 0) this.sources.add(event.from);
      if (event.from && this.#choiceAt > 0) this.drawnFrom.add(event.from);
      this.#point(event);
      this.#followAction(event);
      if (isChoice(event)) this.#choose(event, view, isOld);
      if (event.type === "round" || event.type === "over") this.#endRound(event, view);
      if (event.type === "move") this.#move(event, view);
      const leavesSeat =
        event.type === "move" && view.zones[event.from]?.owner !== null && view.zones[event.from]?.visible === "all";
      if (this.#ended && (event.type === "gather" || leavesSeat)) this.#clearTable();
      if (event.player !== null && isTold(event) && event.type !== "deal") {
        const sentence = told(event).replace(new RegExp(`^${seatName(event.player)} `), "");
        this.#said.set(event.player, [...(this.#said.get(event.player) ?? []), sentence].slice(-2));
        this.#last.set(event.player, sentence);
      }
    }
    for (const [text, { size }] of Object.entries(view.zones))
      this.largest.set(text, Math.max(size, this.largest.get(text) ?? 0));
    if (view.seat === null || isOld) this.unseen = this.unseen.slice(-1);
  }

  /** A card that is played unseen is named as it lands face up, even in a zone that the log leaves out. */
  #followAction(event) {
    const isAction = event.type === "action";
    const names = this.#isUnnamed && event.type === "move" && event.cards.length > 0 && event.cards.every(Boolean);
    if (names) event.minor = false;
    if (isAction || names) this.lastAction = event.sentence;
    if (isChoice(event) || event.type === "move") this.#isUnnamed = isAction && event.arguments.includes(null);
  }

  #point({ type, zone, from, to, position, matching }) {
    if (from || type === "shuffle") for (const text of [from, to, zone]) this.pointed.delete(text);
    if (type === "hint" && matching) this.pointed.set(zone, matching);
    if (type === "flip") this.pointed.set(zone, [position]);
  }

  #choose(event, view, isOld) {
    this.#ended = null;
    this.#choiceAt = this.events.length - 1;
    if (event.player !== (view.seat ?? 0)) return;
    this.fresh = [];
    this.pointed.clear();
    this.#said.clear();
    if (isOld) this.unseen = [];
  }

  #move({ from, to, cards }, view) {
    const [seat, ids] = [parts(from).owner, cards.filter(Boolean)];
    this.fresh.push(...ids.map((id) => ({ zone: to, id, seat: parts(to).owner === null ? seat : null })));
    if (seat !== null && ids.length > 0 && inHand(view, seat).includes(from)) this.#laid.set(seat, { ids, to });
    for (const laid of this.#laid.values()) laid.gone ||= laid.to === from && laid.ids.some((id) => ids.includes(id));
  }

  #endRound(event, view) {
    const closing = this.closing(-1);
    if (this.#round) {
      const title = `${capital(spoken(this.#round.phase))} ${this.#round.number}`;
      const said = closing.filter(({ type }) => type === "say");
      const laid = [...this.#laid];
      const isTrick = laid.length === view.players && (said.length > 0 || laid.every(([, { gone }]) => gone));
      this.trick = isTrick && event.type === "round" ? { title, laid, said } : null;
      this.#ended = event.type === "round" ? { title, closing, event: event.index } : null;
    }
    this.#round = event.type === "round" ? event : null;
    this.#laid = new Map();
  }

  #clearTable() {
    this.unseen.push(this.#ended);
    this.#ended = this.trick = null;
    this.fresh = [];
    this.#said.clear();
    this.pointed.clear();
    this.#last.clear();
  }

  /** What was told from the last choice on. */
  closing(end) {
    return this.events.slice(this.#choiceAt, end).filter(isTold).slice(-MOST_CLOSING);
  }

  latest(seat) {
    return this.#said.get(seat)?.join(", and ") ?? this.#last.get(seat) ?? "";
  }
}
