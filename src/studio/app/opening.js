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
 * @param {Files} files
 * @returns {Promise<Story | undefined>} undefined unless they are the parts of one Twine story
 */
async function tweegoStory(files) {
  const paths = [...files.keys()];
  const sources = [...files].filter(([path]) => /\.(twee|tw|js|css)$/i.test(path));
  const hasTwee = paths.some((path) => /\.(twee|tw)$/i.test(path));
  if (sources.length < 2 || !hasTwee || paths.some((path) => path.endsWith(".faden"))) return undefined;
  const [top] = paths[0].split("/");
  const name = paths.every((path) => path.startsWith(`${top}/`)) ? top : "story";
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const texts = sources.map(([path, content]) => [
    path.startsWith(`${name}/`) ? path.slice(name.length + 1) : path,
    typeof content === "string" ? content : decoder.decode(content),
  ]);
  const { source } = await service.ask("tweego", { name, files: Object.fromEntries(texts) });
  return { title: name, main: `${name}.faden`, files: new Map([[`${name}.faden`, source]]) };
}

/**
 * @param {Files} files
 * @returns {Promise<Story | undefined>} undefined if the author cancels
 */
export async function storyAmong(files) {
  if (files.size === 0) return undefined;
  const joined = await tweegoStory(files);
  if (joined) return joined;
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
  const withFormat = (/** @type {string[]} */ formats) =>
    [...found].filter(([, { format }]) => formats.includes(format)).map(([path]) => path);
  const candidates = [["faden"], ["twine", "scott"], ["part"]]
    .map(withFormat)
    .find((paths) => paths.length > 0);
  if (!candidates)
    throw (
      refusal ??
      new Error(
        "There is no story here. The studio opens .faden files, Twine stories (.html, .twee) and Scott Adams games (.dat).",
      )
    );
  const path = await chooseMain(candidates.sort());
  if (!path) return undefined;

  // A story reaches nothing outside its folder.
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  const inside = [...files].filter(([other]) => other.startsWith(folder));
  const story = {
    title: path.slice(folder.length),
    main: path.slice(folder.length),
    files: new Map(inside.map(([other, content]) => [other.slice(folder.length), content])),
  };
  const translation = found.get(path)?.source;
  if (translation === undefined) return story;
  story.files.delete(story.main);
  story.main = story.main.replace(/(\.[^.]*)?$/, ".faden");
  story.files.set(story.main, translation);
  return story;
}
