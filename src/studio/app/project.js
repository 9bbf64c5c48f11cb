import { Signal } from "./signal.js";
/** @import { Content, Files, Story } from "./types.js" */

/** The story that is open. `edition` counts its changes, so that a late answer can be told. */
export const project = { title: "", main: "", files: /** @type {Files} */ (new Map()), edition: 0 };

/** Another story has taken its place. */
export const opened = /** @type {Signal} */ (new Signal());
/** Its files have changed. This also follows `opened`. */
export const changed = /** @type {Signal} */ (new Signal());

/** @param {Story} story */
export function openProject({ title, main, files }) {
  Object.assign(project, { title, main, files, edition: project.edition + 1 });
  opened.send();
  changed.send();
}

/**
 * @param {Files} files in place of all that it has
 * @param {string} main
 */
export function replaceFiles(files, main) {
  Object.assign(project, { main, files, edition: project.edition + 1 });
  changed.send();
}

/** @param {Iterable<[string, Content | null]>} edits where null deletes a file */
export function changeFiles(edits, main = project.main) {
  const files = new Map(project.files);
  for (const [path, content] of edits) {
    if (content === null) files.delete(path);
    else files.set(path, content);
  }
  replaceFiles(files, main);
}

/** The main file's name without its ending, for what is named after the story. */
export const stem = () => project.main.replace(/\.[^.]*$/, "");
