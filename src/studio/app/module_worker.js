import { compileModule } from "../../web/page/engine.js";
import { byId, parts } from "./dom.js";
import { project } from "./project.js";
/** @import { Content, Files, News, Requests } from "./types.js" */

const compiledModule = compileModule(byId("studio-module").textContent);
const script = URL.createObjectURL(new Blob([parts.worker], { type: "text/javascript" }));

/** A worker that runs the studio's module. Each request finds the project there as it stands. */
export class ModuleWorker {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Files} */
  #sent = new Map();
  #sentEdition = 0;
  /** @type {{ resolve: (answer: any) => void, reject: (error: Error) => void }[]} */
  #waiting = [];
  /** @type {(news: News) => void} */
  onNews = () => {};

  /**
   * A refusal, such as of a book that paper cannot do, is thrown as an error.
   * @template {keyof Requests} Name
   * @param {Name} name
   * @param {Requests[Name][0]} fields
   * @param {Content} bytes
   * @returns {Promise<Requests[Name][1]>}
   */
  async ask(name, fields, bytes = "") {
    const module = await compiledModule;
    this.#worker ??= this.#start(module);
    const [type, part] = name.split(".");
    const request = { ...fields, type, feature: part, action: part };
    this.#worker.postMessage({ update: this.#takeUpdate(), request, bytes });
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** Fails all that is not yet answered. The next request starts it anew. */
  stop(reason = "it was stopped") {
    if (this.#worker) Object.assign(this.#worker, { onmessage: null, onerror: null }).terminate();
    this.#worker = undefined;
    this.#sent = new Map();
    this.#sentEdition = 0;
    for (const { reject } of this.#waiting.splice(0)) reject(new Error(reason));
  }

  /** @param {WebAssembly.Module} module */
  #start(module) {
    const worker = new Worker(script);
    const crash = (/** @type {string} */ cause) =>
      this.stop(`faden has failed, perhaps for want of memory (${cause})`);
    worker.onmessage = ({ data }) => {
      if (data.news) this.onNews(data.news);
      else if (data.crash) crash(data.crash);
      else if (data.answer?.error)
        this.#waiting.shift()?.reject(new Error(data.answer.error.replace(/^faden: /, "")));
      else this.#waiting.shift()?.resolve(data.answer);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      crash(event.message);
    };
    worker.postMessage({ module });
    return worker;
  }

  #takeUpdate() {
    if (this.#sentEdition === project.edition) return undefined;
    const files = [...project.files].filter(([path, content]) => this.#sent.get(path) !== content);
    this.#sent = project.files;
    this.#sentEdition = project.edition;
    return { files, main: project.main, paths: [...project.files.keys()] };
  }
}

/** For all that is quick. */
export const service = new ModuleWorker();
