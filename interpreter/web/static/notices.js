// What the table has to say apart from the game: a refusal, a lost connection, a mistake in the rules.

import { button, byId, h } from "./dom.js";

const shown = new Map();

/** Shows one notice of a kind, or with no text takes it away. One that was dismissed stays away until `id` changes. */
export function notify(kind, text, { seconds, title, id = text, actions } = {}) {
  if (shown.get(kind)?.id === id && !seconds) return;
  shown.get(kind)?.element.remove();
  shown.delete(kind);
  if (!text) return;
  const dismiss = button("×", () => element.remove(), { "aria-label": "Dismiss" });
  const element = h(
    `.notice.${kind}`,
    {},
    h("div", {}, title ? [h("b", {}, title), h("pre", {}, text)] : text, actions && h(".actions", {}, actions)),
    dismiss,
  );
  shown.set(kind, { id, element });
  byId("notices").append(element);
  if (seconds) setTimeout(() => element.remove(), seconds * 1000);
}

/** Brings back those of these kinds that were dismissed. */
export function showAgain(...kinds) {
  byId("notices").append(...kinds.flatMap((kind) => shown.get(kind)?.element ?? []));
}

export const refused = (error) => notify("refusal", error.message, { seconds: 7 });

/** Runs a tool, and shows its refusal where it can be seen. */
export const trying = (work) => async (event) => {
  try {
    await work(event);
  } catch (error) {
    if (!byId("dialog").open) return refused(error);
    byId("dialog").querySelector(".wrong")?.remove();
    byId("dialog")
      .querySelector(".heading")
      .after(h("pre.wrong", { role: "alert" }, error.message));
  }
};
