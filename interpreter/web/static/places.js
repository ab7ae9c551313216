// Which zones are whose, and which of them the question is about.

import { parts, seatName } from "./words.js";

/** A team's zone lies before the viewer if it is theirs. */
const holder = ({ owner, team }, { seat }) => (team?.includes(seat) ? seat : owner);
export const zonesOf = (view, seat) =>
  Object.keys(view.zones).filter((text) => holder(view.zones[text], view) === seat);

/** Gives every seat its team's variables, which a view names after the team's first seat. */
export function shareOut({ variables }, { team_of, team_variables }) {
  for (const [text, value] of Object.entries(variables)) {
    const { owner, name } = parts(text);
    for (const [seat, first] of team_variables.includes(name) ? team_of.entries() : []) {
      if (first === owner) variables[text.replace(/^p\d+/, seatName(seat))] = value;
    }
  }
}

/** Every seat, ending with the viewer's. */
export const clockwise = ({ players, seat }) =>
  Array.from({ length: players }, (_, n) => ((seat ?? -1) + 1 + n) % players);

/** The zones that a seat holds in its hand: its private ones, or else the first that it has. */
export function inHand(view, seat) {
  const own = zonesOf(view, seat).filter((text) => !view.zones[text].grid && !view.zones[text].team);
  const secret = own.filter((text) => ["owner", "others", "team"].includes(view.zones[text].visible));
  return secret.length > 0 ? secret : own.filter((text) => !view.zones[text].face_up).slice(0, 1);
}

/** Whether the zone itself can be picked. */
export const isOffered = (text, { view }) =>
  view.decision?.moves.some((move) => move.arguments.some(({ type, value }) => type === "zone" && value === text));

/** Whether the question is about a zone's cards. It holds for the whole question, so that no card moves meanwhile. */
export const isAskedOf = (text, { view }) =>
  view.decision?.moves.some((move) => move.arguments.some(({ zone }) => zone === text));
