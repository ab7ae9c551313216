// Notes pinned to moves, and for the host the way back to a move.

import { send } from "./connection.js";
import { button, closeDialog, form, h, openDialog } from "./dom.js";
import { trying } from "./notices.js";
import { tagged, told } from "./words.js";

function pinned({ by, text, move, after, undone }) {
  const place = move === undefined ? "" : move === 0 ? ", before the first move" : `, after move ${move} (${after})`;
  return h(
    "li",
    {},
    h("b", { dir: "auto" }, by),
    place,
    undone && ", on a move that was taken back",
    h("p.note", {}, text),
  );
}

/** For a line of the log, or without an `event` for the last move. */
export function showNotes({ table }, event) {
  const { designer, notes, view } = table;
  const field = h("textarea", { rows: 3, maxlength: 1000, required: true, autofocus: true, "aria-label": "Your note" });
  const closing = (work) => trying(() => work().then(closeDialog));
  const isOwnLog = !designer || designer.seat === view.seat;
  const pin = closing(() => send("note", { text: field.value, ...(event && isOwnLog && { event: event.index }) }));
  const rewind = closing(() => send("rewind", { event: event.index, seat: view.seat }));
  const kept = designer?.playtests ? `Finished games are kept in ${designer.playtests}.` : "";
  openDialog(
    "Notes",
    h("p", {}, event && isOwnLog ? ["On: ", tagged(told(event))] : "On the last move:"),
    form(
      pin,
      field,
      h(
        ".line",
        {},
        h("button.gold", {}, "Pin the note"),
        event && designer && button("Rewind to before this", rewind),
      ),
    ),
    h(
      "p.faint",
      {},
      `Notes are saved with the game. The other players never see yours; the host does once the game is over. ${kept}`,
    ),
    h("ul.notes", {}, notes.map(pinned)),
  );
  field.focus();
}
