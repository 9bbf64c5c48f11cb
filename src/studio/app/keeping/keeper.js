import { compiled } from "../compiler.js";
import { confirmed } from "../dialogs/question.js";
import { byId, toast } from "../dom.js";
import { changed, openProject, project, replaceFiles } from "../project.js";
import { debounced } from "../signal.js";
import { messageOf } from "../words.js";
import { format, formatVersion, listStories, readAssets, readStory, writeStory } from "./database.js";
/** @import { Files, Stored, Story } from "../types.js" */

// Writes the open story to the database at every change.

const versionGap = 5 * 60_000;
const largeDeletion = 200;
const tabKey = "faden studio/story";

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** What the database holds of the open story, as far as this tab knows. */
let kept = unkept();
/** @type {Promise<void> | undefined} */
let writing;
let lastVersionAt = 0;

function unkept() {
  /** @type {Story} */
  const story = { title: "", main: "", files: new Map() };
  return { id: newKey(), revision: 0, story, assetKeys: /** @type {Map<Uint8Array, string>} */ (new Map()) };
}

export const openStoryId = () => kept.id;
const isUnkept = () =>
  project.main !== "" && (project.files !== kept.story.files || project.title !== kept.story.title);

/** The story as it is stored now becomes a version with the next change. */
export function keepVersion() {
  lastVersionAt = 0;
}

/** @param {Files} files */
const sizeOf = (files) => [...files.values()].reduce((sum, content) => sum + content.length, 0);

/** @param {unknown} error */
function causeOf(error) {
  const name = error instanceof Error ? error.name : "";
  if (name === "QuotaExceededError") return "The browser's storage is full";
  if (name === "VersionError")
    return "The stories in this browser were kept by a later studio, which this one leaves alone";
  return `This browser does not let the studio store anything (${messageOf(error)})`;
}

/** @param {unknown} error */
function raiseAlarm(error) {
  byId("kept").textContent = "Not saved";
  byId("alarm").hidden = false;
  const text = `${causeOf(error)}. Your work is not being kept: download it before you close this tab.`;
  const [words] = byId("alarm").children;
  if (words.textContent !== text) words.textContent = text;
}

function noteInTab() {
  try {
    sessionStorage.setItem(tabKey, kept.id);
  } catch {
    // A reload then opens the story that was changed last.
  }
}

async function writeOnce() {
  const { title, main, files } = project;
  const now = Date.now();
  /** @type {Stored} */
  const stored = {
    format,
    version: formatVersion,
    id: kept.id,
    revision: kept.revision + 1,
    changed: now,
    title,
    main,
    texts: new Map(),
    assets: new Map(),
  };
  const assetKeys = new Map(kept.assetKeys);
  const newAssets = new Map();
  for (const [path, content] of files) {
    if (typeof content === "string") {
      stored.texts.set(path, content);
      continue;
    }
    const key = assetKeys.get(content) ?? newKey();
    if (!assetKeys.has(content)) newAssets.set(key, content);
    assetKeys.set(content, key);
    stored.assets.set(path, key);
  }
  const before = lastVersionAt;
  const keepsVersion =
    kept.revision > 0 &&
    files !== kept.story.files &&
    (now - before > versionGap || sizeOf(kept.story.files) - sizeOf(files) > largeDeletion);
  if (keepsVersion) lastVersionAt = now;
  const isWritten = await writeStory(stored, newAssets, keepsVersion).catch((error) => {
    lastVersionAt = before;
    throw error;
  });
  if (isWritten) {
    kept = { id: kept.id, revision: stored.revision, story: { title, main, files }, assetKeys };
    noteInTab();
  } else {
    kept = unkept();
    toast(
      "Another tab has changed or deleted this story. This tab goes on in a copy, which you find under Stories.",
    );
  }
}

const keepLater = debounced(5000, keep);
const showSaving = debounced(
  300,
  () => writing && byId("alarm").hidden && (byId("kept").textContent = "Saving…"),
);

async function writeAll() {
  try {
    while (isUnkept()) await writeOnce();
    byId("kept").textContent = "Saved in this browser";
    byId("alarm").hidden = true;
  } catch (error) {
    raiseAlarm(error);
    keepLater();
  }
}

function keep() {
  if (writing || !isUnkept()) return writing;
  showSaving();
  return (writing = writeAll().finally(() => (writing = undefined)));
}

/** Whether the open story is stored, or else the author gives it up. */
async function mayLeave() {
  await keep();
  const warning = "Unless you have downloaded its source, it will be lost.";
  const isGivenUp = !isUnkept() || (await confirmed("This story is not saved", warning, "Leave it"));
  await writing; // Another try may have begun meanwhile.
  return isGivenUp;
}

/** @param {Stored} stored */
async function load(stored) {
  const bytes = await readAssets(stored);
  /** @type {Files} */
  const files = new Map(stored.texts);
  const assetKeys = new Map();
  [...stored.assets].forEach(([path, key], index) => {
    files.set(path, bytes[index]);
    assetKeys.set(bytes[index], key);
  });
  return {
    id: stored.id,
    revision: stored.revision,
    story: { title: stored.title, main: stored.main, files },
    assetKeys,
  };
}

/**
 * @param {Story} story
 * @returns {Promise<boolean>} false if the author stays with the open one
 */
export async function openNewStory(story) {
  if (!(await mayLeave())) return false;
  kept = unkept();
  keepVersion();
  openProject(story);
  // Else the browser may clear the storage when the disk fills up.
  navigator.storage?.persist?.().catch(() => {});
  return true;
}

/** @param {string} id */
export async function openStoredStory(id) {
  if (!(await mayLeave())) return false;
  const stored = await readStory(id);
  if (!stored) throw new Error("This story has been deleted in another tab.");
  kept = await load(stored);
  keepVersion();
  noteInTab();
  openProject(kept.story);
  byId("kept").textContent = "Saved in this browser";
  byId("alarm").hidden = true;
  return true;
}

/** @param {Stored} version */
export async function goBackTo(version) {
  const { story, assetKeys } = await load(version);
  await keep();
  if (version.id === kept.id) kept.assetKeys = new Map([...kept.assetKeys, ...assetKeys]);
  keepVersion();
  replaceFiles(story.files, story.main);
}

/** A tab with nothing of its own to keep takes over what another has written. */
async function followOtherTab() {
  const known = kept;
  const stored = await readStory(known.id).catch(() => undefined);
  if (!stored || stored.revision <= known.revision) return;
  const loaded = await load(stored);
  if (kept !== known || writing || isUnkept()) return;
  kept = loaded;
  project.title = loaded.story.title;
  keepVersion();
  replaceFiles(loaded.story.files, loaded.story.main);
}

/** Opens this tab's story, or else the one that was changed last. False if there is none. */
export async function resumeStory() {
  try {
    const stories = await listStories();
    const story = stories.find(({ id }) => id === sessionStorage.getItem(tabKey)) ?? stories.at(0);
    return story !== undefined && (await openStoredStory(story.id));
  } catch (error) {
    raiseAlarm(error);
    return false;
  }
}

export function startKeeper() {
  changed.listen(keep);
  compiled.listen(({ title }) => {
    project.title = title || project.title;
    keep();
  });
  addEventListener("focus", followOtherTab);
  document.addEventListener("visibilitychange", followOtherTab);
  addEventListener("beforeunload", (event) => isUnkept() && event.preventDefault());
}
