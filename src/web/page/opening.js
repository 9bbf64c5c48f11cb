import { keyboard } from "./controls.js";
import { byId, data } from "./dom.js";
import { drawView } from "./view.js";
/** @import { Request } from "./types.js" */

/** Gives the player the first screen to read while the engine starts, unless a kept game will go on elsewhere. */
export function drawOpening() {
  if (!data.opening) return undefined;
  try {
    if (localStorage.getItem(`faden/${data.opening.storyId}/autosave`)) return undefined;
  } catch {
    // Forbidden storage has kept nothing.
  }
  drawView(data.opening.view, undefined);
  return data.opening.view;
}

/** @returns {() => Request | undefined} stops listening, and gives the last click on a choice or press of a digit */
export function listenForEarlyChoice() {
  /** @type {Request | undefined} */
  let early;
  const listening = new AbortController();
  const pick = (/** @type {MouseEvent} */ { target }) => {
    const id = target instanceof Element && target.closest("[data-id]")?.getAttribute("data-id");
    if (id) early = { type: "pick", id: Number(id) };
  };
  const press = (/** @type {KeyboardEvent} */ { key, ctrlKey, altKey, metaKey }) => {
    if (/^\d$/.test(key) && !ctrlKey && !altKey && !metaKey)
      early = { type: "press", key, pad: keyboard, held: false };
  };
  byId("reading").addEventListener("click", pick, { signal: listening.signal });
  addEventListener("keydown", press, { signal: listening.signal });
  return () => {
    listening.abort();
    return early;
  };
}
