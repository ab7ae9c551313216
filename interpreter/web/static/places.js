// Which zones are whose, and which of them the question is about.

export const zonesOf = (view, owner) => Object.keys(view.zones).filter((text) => view.zones[text].owner === owner);

/** Every seat, ending with the viewer's. */
export const clockwise = ({ players, seat }) =>
  Array.from({ length: players }, (_, n) => ((seat ?? -1) + 1 + n) % players);

/** The zones that a seat holds in its hand: its private ones, or else the first that it has. */
export function inHand(view, seat) {
  const own = zonesOf(view, seat);
  const secret = own.filter((text) => view.zones[text].visible === "owner");
  return secret.length > 0 ? secret : own.slice(0, 1);
}

/** Whether the zone itself can be picked. */
export const isOffered = (text, { view }) =>
  view.decision?.moves.some((move) => move.arguments.some(({ type, value }) => type === "zone" && value === text));

/** Whether the question is about a zone's cards. It holds for the whole question, so that no card moves meanwhile. */
export const isAskedOf = (text, { view }) =>
  view.decision?.moves.some((move) => move.arguments.some(({ zone }) => zone === text));
