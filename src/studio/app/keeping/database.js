/** @import { Stored } from "../types.js" */

// The stories in the browser's IndexedDB. docs/studio.md describes the format.

export const format = "faden studio";
export const formatVersion = 1;
const latestVersionsKept = 50;

/** @type {Promise<IDBDatabase> | undefined} */
let opening;

/**
 * @template Value
 * @param {IDBRequest<Value>} request
 * @returns {Promise<Value>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function openDatabase() {
  const request = indexedDB.open(format, formatVersion);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("stories", { keyPath: "id" });
    request.result.createObjectStore("versions", { keyPath: ["id", "changed", "revision"] });
    request.result.createObjectStore("assets");
  };
  const database = await resultOf(request);
  database.onclose = database.onversionchange = () => {
    database.close();
    opening = undefined;
  };
  return database;
}

/**
 * Gives the work's result once all of it is stored.
 * @template Value
 * @param {IDBTransactionMode} mode
 * @param {(stores: Record<"stories" | "versions" | "assets", IDBObjectStore>) => Promise<Value>} work
 */
async function transact(mode, work) {
  const database = await (opening ??= openDatabase()).catch((error) => {
    opening = undefined;
    throw error;
  });
  const names = ["stories", "versions", "assets"];
  const transaction = database.transaction(names, mode);
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [stories, versions, assets] = names.map((name) => transaction.objectStore(name));
  const worked = work({ stories, versions, assets }).catch((error) => {
    if (!transaction.error) transaction.abort();
    throw error;
  });
  return (await Promise.all([worked, ended]))[0];
}

/** An array sorts after any other key. */
const keysOf = (/** @type {string} */ id) => IDBKeyRange.bound([id], [id, []]);

/** @returns {Promise<Stored[]>} the latest first */
export async function listStories() {
  const all = await transact("readonly", ({ stories }) => resultOf(stories.getAll()));
  return all.sort((first, second) => second.changed - first.changed);
}

/** @type {(id: string) => Promise<Stored | undefined>} */
export const readStory = (id) => transact("readonly", ({ stories }) => resultOf(stories.get(id)));

/** @type {(id: string) => Promise<Stored[]>} the latest first */
export const listVersions = async (id) =>
  (await transact("readonly", ({ versions }) => resultOf(versions.getAll(keysOf(id))))).reverse();

/** @type {(story: Stored) => Promise<Uint8Array<ArrayBuffer>[]>} in the order of its `assets` */
export const readAssets = (story) =>
  transact("readonly", ({ assets }) =>
    Promise.all([...story.assets.values()].map((key) => resultOf(assets.get([story.id, key])))),
  );

/**
 * Of those before the latest, the last of each day stays.
 * @param {IDBObjectStore} versions
 * @param {string} id
 */
async function thinOut(versions, id) {
  const keys = /** @type {[string, number, number][]} */ (await resultOf(versions.getAllKeys(keysOf(id))));
  const dayOf = (/** @type {number} */ index) => new Date(keys[index][1]).toDateString();
  for (let index = 0; index < keys.length - latestVersionsKept; ++index) {
    if (dayOf(index) === dayOf(index + 1)) versions.delete(keys[index]);
  }
}

/**
 * @param {Stored} story
 * @param {Map<string, Uint8Array>} newAssets by their keys
 * @param {boolean} keepsVersion of what it replaces
 * @returns {Promise<boolean>} false, with nothing written, unless the revision before this one is what is stored
 */
export function writeStory(story, newAssets, keepsVersion) {
  return transact("readwrite", async ({ stories, versions, assets }) => {
    const before = await resultOf(stories.get(story.id));
    if ((before?.revision ?? 0) !== story.revision - 1) return false;
    stories.put(story);
    for (const [key, bytes] of newAssets) assets.put(bytes, [story.id, key]);
    if (before && keepsVersion) {
      versions.put(before);
      await thinOut(versions, story.id);
    }
    return true;
  });
}

/** @param {string} id */
export const deleteStory = (id) =>
  transact("readwrite", async ({ stories, versions, assets }) => {
    stories.delete(id);
    versions.delete(keysOf(id));
    assets.delete(keysOf(id));
  });
