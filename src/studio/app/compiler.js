import { service } from "./module_worker.js";
import { changed, opened, project } from "./project.js";
import { Signal, debounced } from "./signal.js";
import { messageOf } from "./words.js";
/** @import { Compiled } from "./types.js" */

/** The project as it now stands has been compiled, with errors or without. */
export const compiled = /** @type {Signal<Compiled>} */ (new Signal());

/** @type {Compiled | undefined} */
let latest;
/** Undefined from a change until it has been compiled. */
export const currentCompiled = () => latest;

/**
 * Whether the project as it now stands has compiled without errors. If it has some, the note says so.
 * @param {HTMLElement} note
 */
export function hasCompiled(note) {
  if (latest && latest.errors.length > 0) note.textContent = "The story has errors";
  return latest?.errors.length === 0;
}

/**
 * @param {unknown} failure
 * @returns {Compiled}
 */
function failed(failure) {
  const start = { line: 0, character: 0 };
  const error = { path: project.main, range: { start, end: start }, message: messageOf(failure) };
  return { errors: [error], title: "", language: "", sources: [], outline: [] };
}

let isCompiling = false;
async function compile() {
  if (isCompiling || latest) return;
  isCompiling = true;
  const { edition } = project;
  const result = await service.ask("compiled", {}).catch(failed);
  isCompiling = false;
  if (edition !== project.edition) return compileSoon();
  latest = result;
  compiled.send(result);
}
const compileSoon = debounced(60, compile);

export function startCompiler() {
  opened.listen(() => queueMicrotask(compile));
  changed.listen(() => {
    latest = undefined;
    compileSoon();
  });
}
