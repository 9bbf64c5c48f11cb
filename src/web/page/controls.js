import { byId } from "./dom.js";
/** @import { Send, View } from "./types.js" */

// Keys and typed lines, passed on to the shell.

export const keyboard = -1;
export const lineField = /** @type {HTMLInputElement} */ (byId("line"));

/**
 * @param {Send} send
 * @param {string} key
 * @param {number} pad
 * @param {boolean} down
 */
export function holdKey(send, key, pad, down) {
  send({ type: "hold", key, pad, down });
  if (down) send({ type: "press", key, pad, held: true });
}

/**
 * Gives the focus to what the player most likely wants next. A text field would open a phone's keyboard.
 * @param {View} view
 */
export function restoreFocus(view) {
  const typing = view.prompt && view.selected === null && !matchMedia("(pointer: coarse)").matches;
  const selected = document.querySelector("button.selected");
  const target = typing ? lineField : (selected ?? byId("scroller"));
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}

/**
 * Whether the shell gets this key. The others keep their meaning in the browser.
 * @param {KeyboardEvent} event
 * @param {View} view
 */
function isForShell({ key, target, ctrlKey, altKey, metaKey }, view) {
  if (ctrlKey || altKey || metaKey || (target instanceof Element && target.closest("#menu[open]")))
    return false;
  if (key.startsWith("Arrow")) return view.prompt ? view.board !== null && lineField.value === "" : true;
  if (view.prompt) return false;
  if (key === "Tab") return view.buttons.some((button) => button.key === key);
  if (key === "Enter" || key === " ")
    return !(target instanceof Element && target.closest("button, summary"));
  return [...key].length === 1 || (key === "Escape" && view.layout !== "story");
}

/**
 * @param {Send} send
 * @param {() => View} current
 */
function listenToKeys(send, current) {
  /** @type {Map<string, string>} */
  const held = new Map();
  const release = (/** @type {string} */ code) => {
    const key = held.get(code);
    if (key && held.delete(code)) holdKey(send, key, keyboard, false);
  };
  addEventListener("keydown", (event) => {
    const view = current();
    // A held key stays with whoever got it first, whatever the screen has become since.
    if (event.repeat ? !held.has(event.code) : !isForShell(event, view)) {
      const isLetter = event.key.length === 1 && event.key !== " " && !event.ctrlKey && !event.metaKey;
      if (view.prompt && isLetter) lineField.focus();
      if (event.repeat && event.key === "Enter") event.preventDefault();
      return;
    }
    event.preventDefault();
    const key = event.key === "Tab" && event.shiftKey ? "BackTab" : event.key;
    if (event.repeat) {
      send({ type: "press", key, pad: keyboard, held: true, repeats: true });
    } else {
      held.set(event.code, key);
      holdKey(send, key, keyboard, true);
    }
    byId("app").classList.add("steered");
    restoreFocus(current());
    if (current().revision === view.revision && current().selected !== view.selected)
      document.querySelector("button.selected")?.scrollIntoView({ block: "nearest" });
  });
  addEventListener("keyup", (event) => release(event.code));
  addEventListener("blur", () => [...held.keys()].forEach(release));
}

/**
 * @param {Send} send
 * @param {() => View} current
 */
function listenToPrompt(send, current) {
  /** @type {string[]} */
  const typed = [];
  let recalled = 0;
  byId("prompt").addEventListener("submit", (event) => {
    event.preventDefault();
    const line = lineField.value;
    if (line && line !== typed.at(-1)) typed.push(line);
    recalled = typed.length;
    lineField.value = "";
    send({ type: "line" }, line);
    if (!current().prompt) restoreFocus(current());
  });
  lineField.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step && !current().board) {
      event.preventDefault();
      recalled = Math.max(0, Math.min(typed.length, recalled + step));
      lineField.value = typed[recalled] ?? "";
    } else if (event.key === "PageUp" || event.key === "PageDown") {
      byId("scroller").scrollBy(0, byId("scroller").clientHeight * (event.key === "PageUp" ? -0.9 : 0.9));
    }
  });
}

/**
 * @param {Send} send
 * @param {() => View} current
 */
export function listenToControls(send, current) {
  listenToKeys(send, current);
  listenToPrompt(send, current);
}
