import { unzipSync } from "fflate";
import { askWith } from "./dialogs/question.js";
import { make } from "./dom.js";
import { contentOf, isPicture, isPlainPath, isSound } from "./files.js";
import { service } from "./module_worker.js";
/** @import { Files, Story } from "./types.js" */

// From what the author has picked or dropped to a story.

const mostMegabytes = 200;
const mostFiles = 5000;

/** @param {string} path */
const isWanted = (path) => isPlainPath(path) && !path.startsWith("__MACOSX/");

/**
 * Unpacks the zips among them, and leaves out hidden files.
 * @param {[string, File][]} entries
 */
async function readAll(entries) {
  /** @type {Files} */
  const files = new Map();
  let [size, count] = [0, 0];
  const admit = (/** @type {string} */ path, /** @type {number} */ bytes) => {
    if (!isWanted(path)) return false;
    if ((size += bytes) > mostMegabytes * 1e6 || ++count > mostFiles)
      throw new Error(
        `This is too much for one story: the studio takes ${mostFiles} files and ${mostMegabytes} MB.`,
      );
    return true;
  };
  const add = (/** @type {string} */ path, /** @type {Uint8Array} */ bytes) =>
    files.set(path.toWellFormed().normalize(), contentOf(new Uint8Array(bytes)));
  for (const [path, file] of entries) {
    if (!admit(path, file.size)) continue;
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (!/^[^/]*\.zip$/i.test(path)) {
      add(path, bytes);
      continue;
    }
    try {
      const unpacked = unzipSync(bytes, { filter: ({ name, originalSize }) => admit(name, originalSize) });
      for (const [name, inner] of Object.entries(unpacked)) add(name, inner);
    } catch (error) {
      throw error instanceof Error && "code" in error
        ? new Error(`${path} cannot be unpacked: ${error.message}.`)
        : error;
    }
  }
  return files;
}

/** @param {File[]} picked */
export const pickedFiles = (picked) =>
  readAll(picked.map((file) => [file.webkitRelativePath || file.name, file]));

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<[string, File][]>}
 */
async function filesBelow(entry) {
  const path = entry.fullPath.slice(1);
  if (!isWanted(path)) return [];
  if (entry.isFile)
    return [[path, await new Promise((...ends) => /** @type {FileSystemFileEntry} */ (entry).file(...ends))]];
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((...ends) => reader.readEntries(...ends));
    if (batch.length === 0) return found;
    for (const inner of batch) found.push(...(await filesBelow(inner)));
  }
}

/** @param {DataTransfer} dropped */
export async function droppedFiles(dropped) {
  const folders = [...dropped.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!folders.some((entry) => entry.isDirectory)) return pickedFiles([...dropped.files]);
  return readAll((await Promise.all(folders.map(filesBelow))).flat());
}

/** @param {string[]} paths */
async function chooseMain(paths) {
  if (paths.length === 1) return paths[0];
  const list = make(
    "select",
    { ariaLabel: "Story" },
    ...paths.map((path) => make("option", { value: path }, path)),
  );
  return (await askWith("There are several stories here", [list], ["Open"])) ? list.value : undefined;
}

/**
 * A story reaches nothing outside its folder.
 * @param {Files} files
 * @param {string} folder empty, or ending in "/"
 * @returns {Files}
 */
const filesInside = (files, folder) =>
  new Map(
    [...files]
      .filter(([path]) => path.startsWith(folder))
      .map(([path, content]) => [path.slice(folder.length), content]),
  );

/**
 * The story with its translation in place of the files that this was made from.
 * @param {string} title
 * @param {Files} files
 * @param {string[]} originals
 * @param {string} source
 * @returns {Story}
 */
function translated(title, files, originals, source) {
  const main = title.replace(/(\.[^.]*)?$/, ".faden");
  const kept = [...files].filter(([path]) => !originals.includes(path));
  return { title, main, files: new Map([...kept, [main, source]]) };
}

/**
 * The files as one Twine story, if several of them can be parts of that.
 * @param {Files} files
 */
async function tweegoFolder(files) {
  const paths = [...files.keys()];
  const [top] = paths[0].split("/");
  const folder = paths.every((path) => path.startsWith(`${top}/`)) ? `${top}/` : "";
  const name = folder ? top : "story";
  const inside = filesInside(files, folder);
  const sources = await service.ask("tweegoSources", { paths: [...inside.keys()] });
  if (sources.length < 2) return undefined;
  async function open() {
    const texts = sources.map((path) => {
      const text = inside.get(path);
      if (typeof text !== "string") throw new Error(`${path} is not UTF-8 text.`);
      return [path, text];
    });
    const { source } = await service.ask("tweego", { name, files: Object.fromEntries(texts) });
    return translated(name, inside, sources, source);
  }
  return { label: "All Twee files as one story", parts: sources.map((path) => folder + path), open };
}

/**
 * Each file's format, and the first reason why one cannot be read.
 * @param {Files} files
 */
async function identify(files) {
  /** @type {Map<string, { format: string, source?: string }>} */
  const found = new Map();
  /** @type {unknown} */
  let refusal;
  for (const [name, content] of files) {
    if (isPicture(name) || isSound(name)) continue;
    await service.ask("identify", { name }, content).then(
      (kind) => found.set(name, kind),
      (error) => (refusal ??= error),
    );
  }
  return { found, refusal };
}

/**
 * @param {Files} files
 * @returns {Promise<Story | undefined>} undefined if the author cancels
 */
export async function storyAmong(files) {
  if (files.size === 0) return undefined;
  const { found, refusal } = await identify(files);
  const withFormat = (/** @type {string[]} */ ...formats) =>
    [...found.keys()].filter((path) => formats.includes(found.get(path)?.format ?? "")).sort();
  let candidates = withFormat("faden");
  const tweego = candidates.length > 0 ? undefined : await tweegoFolder(files);
  if (candidates.length === 0) candidates = withFormat("twine", "scott");
  if (tweego) {
    // One of a story's files has its start, and so opens alone too. If several do, they may be separate stories.
    const openAlone = candidates.filter((path) => tweego.parts.includes(path));
    if (openAlone.length === 1) candidates = candidates.filter((path) => path !== openAlone[0]);
    candidates.push(tweego.label);
  }
  if (candidates.length === 0) candidates = withFormat("part");
  if (candidates.length === 0)
    throw (
      refusal ??
      new Error(
        "There is no story here. The studio opens .faden files, Twine stories (.html, .twee) and Scott Adams games (.dat).",
      )
    );
  const path = await chooseMain(candidates);
  if (!path) return undefined;
  if (path === tweego?.label) return tweego.open();

  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  const [name, inside] = [path.slice(folder.length), filesInside(files, folder)];
  const source = found.get(path)?.source;
  return source === undefined
    ? { title: name, main: name, files: inside }
    : translated(name, inside, [name], source);
}
