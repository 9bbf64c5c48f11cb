/**
 * Something that happens, and those who want to know.
 * @template [Value=void]
 */
export class Signal {
  /** @type {((value: Value) => unknown)[]} */
  #listeners = [];

  /** @param {(value: Value) => unknown} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** @param {Value} value */
  send(value) {
    for (const listener of this.#listeners) listener(value);
  }
}

/**
 * @param {number} milliseconds without another call, after which the action runs
 * @param {() => unknown} action
 */
export function debounced(milliseconds, action) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = window.setTimeout(action, milliseconds);
  };
}
