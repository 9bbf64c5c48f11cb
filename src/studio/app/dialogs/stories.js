import { bytesOf } from "../../../web/page/engine.js";
import { byId, dialogById, fieldById, fill, make, onClick, row, toast } from "../dom.js";
import { focusEditor } from "../editor/editor.js";
import { contentOf, fileStemFor, pickFiles } from "../files.js";
import { deleteStory, listStories } from "../keeping/database.js";
import { openNewStory, openStoredStory, openStoryId } from "../keeping/keeper.js";
import { service } from "../module_worker.js";
import { droppedFiles, pickedFiles, storyAmong } from "../opening.js";
import { project } from "../project.js";
import { dateOf } from "../words.js";
import { confirmed } from "./question.js";
/** @import { Stored, Story } from "../types.js" */

// The author's stories, and all the ways to begin another.

const dialog = dialogById("stories");

/** @param {string} code */
const languageName = (code) => new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;

/** @param {boolean} isOpened */
function closeIf(isOpened) {
  if (!isOpened) return;
  dialog.close();
  focusEditor();
}

/** @param {Story | undefined} story */
const open = async (story) => story && closeIf(await openNewStory(story));

/** @param {string} kind */
async function startStory(kind) {
  await examplesListed;
  const title = fieldById("new-title").value.trim().toWellFormed() || "Untitled";
  const random = [...crypto.getRandomValues(new Uint32Array(4))];
  const { source, transcript } = await service.ask("starter", {
    kind,
    title,
    random,
    language: fieldById("new-language").value,
  });
  const name = fileStemFor(title);
  const files = new Map([
    [`${name}.faden`, source],
    [`${name}.transcript`, transcript],
  ]);
  fieldById("new-title").value = "";
  const isFirst = !project.main;
  await open({ title, main: `${name}.faden`, files });
  if (isFirst)
    toast(
      "Change a line of prose, and watch the game and the verdict follow. The tutorials are under Manual.",
    );
}

/** @param {{ name: string, title: string }} example */
async function openExample({ name, title }) {
  const packed = Object.entries(await service.ask("example", { name }));
  const files = new Map(packed.map(([path, base64]) => [path, contentOf(bytesOf(base64))]));
  await open({ title, main: `${name}.faden`, files });
}

/** @type {Promise<void> | undefined} */
let examplesListed;
async function listExamples() {
  const { stories, languages } = await service.ask("examples", {});
  fill(
    "new-language",
    languages.map((code) => make("option", { value: code, lang: code }, languageName(code))),
  );
  fieldById("new-language").value = languages.find((code) => navigator.language.startsWith(code)) ?? "en";
  const card = (/** @type {typeof stories[0]} */ story) =>
    make(
      "button",
      { lang: story.language, onclick: () => openExample(story) },
      make("b", {}, story.title),
      " ",
      make("span", {}, languageName(story.language)),
    );
  const isEnglish = (/** @type {typeof stories[0]} */ story) => Number(story.language === "en");
  fill("examples", stories.sort((first, second) => isEnglish(second) - isEnglish(first)).map(card));
}

/** @param {Stored} story */
function storyEntry({ id, title, changed }) {
  async function remove() {
    if (
      !(await confirmed(
        `Delete “${title}”?`,
        "Its earlier versions go with it. This cannot be undone.",
        "Delete",
      ))
    )
      return;
    await deleteStory(id);
    await listOwnStories();
  }
  const isOpen = id === openStoryId();
  const entry = row(title, dateOf(changed), async () => closeIf(isOpen || (await openStoredStory(id))));
  entry.ariaCurrent = String(isOpen);
  const hint = isOpen ? "Open another story first" : "";
  return make(
    "li",
    {},
    entry,
    make(
      "button",
      { className: "quiet", ariaLabel: `Delete ${title}`, disabled: isOpen, title: hint, onclick: remove },
      "Delete",
    ),
  );
}

async function listOwnStories() {
  // The keeper has said so if the storage cannot be read.
  const stories = await listStories().catch(() => []);
  byId("own").hidden = stories.length === 0;
  fill("own-stories", stories.map(storyEntry));
}

export async function showStories() {
  examplesListed ??= listExamples();
  byId("close-stories").hidden = !project.main;
  await listOwnStories();
  dialog.showModal();
}

export function startStoriesDialog() {
  onClick("show-stories", showStories);
  onClick("new-parser", () => startStory("parser"));
  onClick("new-gamebook", () => startStory("gamebook"));
  onClick("open-files", async () => open(await storyAmong(await pickedFiles(await pickFiles(false)))));
  onClick("open-folder", async () => open(await storyAmong(await pickedFiles(await pickFiles(true)))));
  dialog.addEventListener("drop", async (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    await open(await storyAmong(await droppedFiles(event.dataTransfer)));
  });
  // Without a story there is nothing behind it.
  dialog.addEventListener("close", () => project.main || dialog.showModal());
}
