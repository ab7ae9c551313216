// Builds elements. Strings only ever become text nodes, so nothing in a rules file can be markup.

export const byId = (id) => document.getElementById(id);
export const isPhone = () => matchMedia("(max-width: 760px), (max-height: 480px)").matches;

export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const button = (label, onclick, properties) => h("button", { type: "button", onclick, ...properties }, label);

export function select(name, options, current, onchange) {
  const option = ([value, text]) => h("option", { value, selected: String(value) === String(current) }, text);
  return h("select", { "aria-label": name, "data-key": name, onchange }, options.map(option));
}

/** A form that Enter submits, and that never leaves the page. */
export function form(onsubmit, ...content) {
  const submit = (event) => {
    event.preventDefault();
    onsubmit(event);
  };
  return h("form", { onsubmit: submit }, content);
}

/** What this browser remembers. It may be set to remember nothing. */
export const memory = {
  get(key) {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      localStorage.setItem(key, value);
    } catch {}
  },
};

export function openDialog(title, ...content) {
  const dialog = byId("dialog");
  const close = button("×", () => dialog.close(), { "aria-label": "Close" });
  fill(dialog, h(".heading", {}, h("h2", { id: "dialog-title" }, title), close), content);
  dialog.dataset.title = title;
  dialog.onpointerdown = ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  };
  if (!dialog.open) dialog.showModal();
}

export const closeDialog = () => byId("dialog").close();

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function copyButton(field) {
  return button("Copy", async ({ target }) => {
    field.select();
    // The clipboard API exists only on localhost and HTTPS.
    if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
    else document.execCommand("copy");
    target.textContent = "Copied";
  });
}
