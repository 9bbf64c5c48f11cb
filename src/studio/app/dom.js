/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const fieldById = (id) => /** @type {HTMLInputElement} */ (byId(id));
/** @param {string} id */
export const dialogById = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/**
 * Strings become text nodes, so a story's words are never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * An entry of a list.
 * @param {string} text
 * @param {string} remark
 * @param {() => unknown} onclick
 */
export const row = (text, remark, onclick) =>
  make("button", { className: "row", onclick }, make("span", {}, text), " ", make("small", {}, remark));

/**
 * Where the focus was on an entry, it goes to the one that takes its place.
 * @param {string} id
 * @param {Node[]} children
 */
export function fill(id, children) {
  const buttons = () => [...byId(id).querySelectorAll("button")];
  const focused = buttons().findIndex((button) => button === document.activeElement);
  byId(id).replaceChildren(...children);
  if (focused >= 0) (buttons()[focused] ?? buttons().at(-1) ?? byId(id)).focus();
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export const onClick = (id, action) => byId(id).addEventListener("click", () => action());

/**
 * Hides the element if there is no text.
 * @param {string} id
 * @param {string} text
 */
export const showNote = (id, text) => Object.assign(byId(id), { textContent: text, hidden: !text });

/**
 * Shows or hides what the button controls.
 * @param {string} id
 */
export function expand(id, isExpanded = byId(id).ariaExpanded !== "true") {
  byId(id).ariaExpanded = String(isExpanded);
  byId(byId(id).getAttribute("aria-controls") ?? "").hidden = !isExpanded;
}

let toastTimer = 0;
/** @param {string} text */
export function toast(text) {
  const note = byId("toast");
  note.hidePopover(); // Shown anew, it lies above a dialog.
  note.showPopover();
  note.textContent = text.trim();
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => note.hidePopover(), 2500 + 50 * text.length);
}

/** @type {{ worker: string, graphviz: string, frame: string, frameStyle: string }} */
export const parts = JSON.parse(byId("parts").textContent);
