import { parts } from "./dom.js";

/** @type {string | undefined} */
let script;

/** Graphviz in a worker of its own, as a large map takes it seconds. */
export class Graphviz {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {((svg: null) => void) | undefined} */
  #giveUp;

  /**
   * @param {string} dot
   * @returns {Promise<string | null>} the SVG, or null if another drawing was asked for meanwhile
   */
  draw(dot) {
    if (this.#giveUp) this.#stop();
    script ??= URL.createObjectURL(new Blob([parts.graphviz], { type: "text/javascript" }));
    const worker = (this.#worker ??= new Worker(script));
    worker.postMessage(dot);
    return new Promise((resolve, reject) => {
      this.#giveUp = resolve;
      const fail = (/** @type {string} */ cause) => {
        reject(new Error(`Graphviz could not draw the map: ${cause}`));
        this.#stop();
      };
      worker.onerror = (event) => fail(event.message);
      worker.onmessage = ({ data }) => {
        this.#giveUp = undefined;
        if (data.error) fail(data.error);
        else resolve(data.svg);
      };
    });
  }

  #stop() {
    if (this.#worker) Object.assign(this.#worker, { onmessage: null }).terminate();
    this.#giveUp?.(null);
    this.#worker = this.#giveUp = undefined;
  }
}
