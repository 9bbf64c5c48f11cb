import { canvas, fieldAt, panBoard } from "./board.js";
import { holdKey, keyboard, restoreFocus } from "./controls.js";
import { byId } from "./dom.js";
/** @import { Send, View } from "./types.js" */

// Clicks and touches, passed on to the shell.

// In CSS pixels and milliseconds.
const [tapSlack, doubleTapSlack, doubleTapGap] = [8, 30, 350];

/** @type {(first: MouseEvent, second: MouseEvent) => number} */
const distance = (first, second) => Math.hypot(first.x - second.x, first.y - second.y);

/** The press that the next click ends. It is used up if it has acted by itself, or has become a drag. */
const gesture = { start: /** @type {PointerEvent | null} */ (null), repeats: false, isUsedUp: false };

/**
 * Whether the click is the second of a double one. Not all browsers count taps.
 * @param {MouseEvent} click
 */
export function isRepeated({ detail }) {
  return detail > 0 && gesture.start?.pointerType === "touch" ? gesture.repeats : detail > 1;
}

function followGestures() {
  /** @type {PointerEvent | undefined} */
  let single;
  const begin = (/** @type {PointerEvent} */ start) => {
    const repeats =
      !!single &&
      start.timeStamp - single.timeStamp < doubleTapGap &&
      distance(start, single) < doubleTapSlack;
    if (!repeats) single = start;
    Object.assign(gesture, { start, repeats, isUsedUp: false });
  };
  addEventListener("pointerdown", begin, true);
  // A finger's click goes to whatever is under it by then, and its "mousedown" would focus a text field.
  for (const type of /** @type {const} */ (["mousedown", "click"])) {
    const swallow = (/** @type {MouseEvent} */ event) => {
      if (!gesture.isUsedUp || event.detail === 0) return;
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener(type, swallow, true);
  }
}

/**
 * The race is steered by where the pointer is. Any other board is tapped, or dragged to see the rest of it.
 * @param {Send} send
 * @param {() => View} current
 */
function listenToBoard(send, current) {
  /** @type {PointerEvent | undefined} */
  let last;
  const steer = (/** @type {PointerEvent} */ event) => {
    gesture.isUsedUp = true;
    send({ type: "touch", ...fieldAt(event), repeats: false });
  };
  canvas.addEventListener("pointerdown", (event) => {
    last = event;
    if (current().board?.fine) steer(event);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!event.buttons || !last || last.pointerId !== event.pointerId) return;
    if (current().board?.fine) return steer(event);
    if (!gesture.isUsedUp && distance(event, last) < tapSlack) return;
    gesture.isUsedUp = true;
    panBoard(current(), { x: event.x - last.x, y: event.y - last.y });
    last = event;
  });
  addEventListener("pointerup", ({ pointerId }) => pointerId === last?.pointerId && (last = undefined));
  canvas.addEventListener("wheel", ({ deltaX, deltaY }) => panBoard(current(), { x: -deltaX, y: -deltaY }), {
    passive: true,
  });
  canvas.addEventListener("click", (event) =>
    send({ type: "touch", ...fieldAt(event), repeats: isRepeated(event) }),
  );
}

/** @param {Send} send */
function listenToArrows(send) {
  for (const button of byId("pad").querySelectorAll("button")) {
    const key = button.dataset.key ?? "";
    button.addEventListener("pointerdown", () => {
      gesture.isUsedUp = true;
      holdKey(send, key, keyboard, true);
    });
    button.addEventListener("pointerleave", () => holdKey(send, key, keyboard, false));
    button.addEventListener("pointerup", () => holdKey(send, key, keyboard, false));
    // A click that gets here comes from a keyboard or a screen reader.
    button.addEventListener("click", () => send({ type: "press", key, pad: keyboard, held: false }));
  }
}

/**
 * @param {Send} send
 * @param {() => View} current
 */
export function listenToPointer(send, current) {
  const idOf = (/** @type {Event} */ { target }) =>
    target instanceof Element ? target.closest("[data-id]")?.getAttribute("data-id") : null;
  followGestures();
  byId("reading").addEventListener("click", (event) => {
    const id = idOf(event);
    if (!id) return;
    send({ type: "pick", id: Number(id), repeats: isRepeated(event) });
    restoreFocus(current());
  });
  // Tab moves the browser's focus, and the arrows go on from there.
  byId("reading").addEventListener("keyup", (event) => {
    const id = idOf(event);
    if (id && event.key === "Tab") send({ type: "hover", id: Number(id) });
  });
  listenToBoard(send, current);
  listenToArrows(send);
}
