// What the table has to say apart from the game: a refusal, a lost connection, a mistake in the rules.

import { button, byId, h } from "./dom.js";

const shown = new Map();

/** Shows one notice of a kind, or with no text takes it away. One that was dismissed stays away until it changes. */
export function notify(kind, text, { seconds, title, id = text } = {}) {
  if (shown.get(kind)?.id === id && !seconds) return;
  shown.get(kind)?.element.remove();
  shown.delete(kind);
  if (!text) return;
  const dismiss = button("×", () => element.remove(), { "aria-label": "Dismiss" });
  const element = h(
    `.notice.${kind}`,
    {},
    h("div", {}, title ? [h("b", {}, title), h("pre", {}, text)] : text),
    dismiss,
  );
  shown.set(kind, { id, element });
  byId("notices").append(element);
  if (seconds) setTimeout(() => element.remove(), seconds * 1000);
}

export const refused = (error) => notify("refusal", error.message, { seconds: 7 });
