import { byId, data, label } from "./dom.js";
/** @import { Send, View } from "./types.js" */

// The checker is a module of its own, which a worker starts when the first hint is asked for.

async function startHintWorker() {
  // It is the last thing in the page, so that play need not wait for it.
  if (document.readyState === "loading")
    await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  const worker = new Worker(
    URL.createObjectURL(new Blob([byId("hint-script").textContent], { type: "text/javascript" })),
  );
  worker.postMessage({ module: byId("hint-module").textContent, story: data.story });
  return worker;
}

/**
 * @param {View} view
 * @returns {View}
 */
export function withThinking(view) {
  if (view.awaitsHint)
    view.text.push({ kind: "aside", runs: [{ text: label("thinking"), italic: true, bold: false }] });
  return view;
}

/**
 * @param {Send} send
 * @param {() => View} current
 * @param {() => object} game
 * @returns {() => Promise<void>} starts a search if the view awaits one, and none runs
 */
export function seekHints(send, current, game) {
  /** @type {Promise<Worker> | undefined} */
  let started;
  let isSearching = false;

  /** Gives null for a search that has failed, as one can for want of memory. */
  async function search(/** @type {object} */ question) {
    const worker = await (started ??= startHintWorker()).catch(() => null);
    if (!worker) return null;
    const found = await new Promise((resolve) => {
      worker.onmessage = (message) => resolve(message.data);
      worker.onerror = (event) => {
        event.preventDefault();
        resolve(null);
      };
      worker.postMessage({ game: question });
    });
    if (!found) {
      worker.terminate();
      started = undefined;
    }
    return found;
  }

  return async function seek() {
    if (isSearching || !current().awaitsHint) return;
    isSearching = true;
    const question = game();
    const found = await search(question);
    isSearching = false;
    // The player may have moved on, and asked again.
    if (current().awaitsHint && JSON.stringify(game()) === JSON.stringify(question))
      send({ type: "hint", found });
    else seek();
  };
}
