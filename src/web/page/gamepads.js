import { holdKey } from "./controls.js";
import { byId } from "./dom.js";
/** @import { Send, View } from "./types.js" */

// By their numbers in the standard mapping.
const padButtons = {
  Enter: 0,
  Home: 2,
  End: 3,
  Tab: 5,
  Escape: 9,
  ArrowUp: 12,
  ArrowDown: 13,
  ArrowLeft: 14,
  ArrowRight: 15,
};

/** @param {Gamepad} pad */
function keysDownOn({ buttons, axes: [x = 0, y = 0] }) {
  /** @type {Record<string, boolean>} */
  const tilted = { ArrowUp: y < -0.5, ArrowDown: y > 0.5, ArrowLeft: x < -0.5, ArrowRight: x > 0.5 };
  return Object.entries(padButtons)
    .filter(([key, index]) => buttons[index]?.pressed || tilted[key])
    .map(([key]) => key);
}

/**
 * Browsers send no events for a pad's buttons, so they are read once a frame while a pad is there.
 * @param {Send} send
 * @param {() => View} current
 */
export function listenToGamepads(send, current) {
  /** @type {string[][]} */
  const keysDown = [];
  let frame = 0;
  function poll() {
    const pads = navigator.getGamepads();
    pads.forEach((pad, index) => {
      const before = keysDown[index] ?? [];
      const now = (pad ? keysDownOn(pad) : []).filter(
        (key) => key !== "Escape" || current().layout !== "story",
      );
      for (const key of before) if (!now.includes(key)) holdKey(send, key, index, false);
      for (const key of now) if (!before.includes(key)) holdKey(send, key, index, true);
      keysDown[index] = now;
    });
    if (pads.some(Boolean)) frame = requestAnimationFrame(poll);
  }
  addEventListener("gamepadconnected", () => {
    byId("app").classList.add("steered");
    cancelAnimationFrame(frame);
    poll();
  });
}
