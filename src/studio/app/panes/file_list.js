import { compiled, currentCompiled } from "../compiler.js";
import { askText, askWith, textField } from "../dialogs/question.js";
import { fill, make, onClick, row, showNote, toast } from "../dom.js";
import { fileShown, focusEditor, showFile, shownPath } from "../editor/editor.js";
import { isPlainPath, pickFiles } from "../files.js";
import { keepVersion } from "../keeping/keeper.js";
import { droppedFiles, pickedFiles } from "../opening.js";
import { changeFiles, changed, project } from "../project.js";
/** @import { Files } from "../types.js" */

/** @param {string} path */
export function objectionToPath(path) {
  if (!isPlainPath(path)) return "A name cannot begin with a dot or a slash, or hold a colon or a backslash.";
  return project.files.has(path) ? "There is a file of this name already." : "";
}

/** @param {string} name */
const withEnding = (name) => (/\.[^/]*$/.test(name) ? name : `${name}.faden`);

async function newFile() {
  const name = await askText(
    "A new file",
    textField("Name", "chapter.faden", (text) => objectionToPath(withEnding(text))),
    "Create",
  );
  if (!name) return;
  changeFiles([[withEnding(name), ""]]);
  showFile(withEnding(name));
  focusEditor();
}

/** @param {Files} files */
function addFiles(files) {
  if (files.size === 0) return;
  const replaced = [...files.keys()].filter((path) => project.files.has(path));
  keepVersion();
  changeFiles(files);
  toast(
    `Added ${[...files.keys()].join(", ")}.${replaced.length ? " What was replaced is under Versions." : ""}`,
  );
}

/** @param {string} path */
async function changeFile(path) {
  const isMain = path === project.main;
  const objection = (/** @type {string} */ text) => {
    if (isMain && text.includes("/")) return "The story's main file cannot lie in a folder.";
    return text === path ? "" : objectionToPath(withEnding(text));
  };
  const { input, node } = textField("Name", path, objection);
  const answer = await askWith(path, [node], isMain ? ["Rename"] : ["Rename", "Delete"]);
  const name = withEnding(input.value.trim());
  const content = project.files.get(path);
  if (!answer || content === undefined || (answer === "Rename" && name === path)) return;
  keepVersion();
  if (answer === "Delete") {
    changeFiles([[path, null]]);
    return toast(`${path} is deleted. You can get it back under Versions.`);
  }
  const wasShown = path === shownPath();
  changeFiles(
    [
      [path, null],
      [name, content],
    ],
    isMain ? name : project.main,
  );
  if (wasShown) showFile(name);
}

/** @param {string} path */
function fileEntry(path) {
  const entry = row(path, "", () => {
    showFile(path);
    focusEditor();
  });
  entry.ariaCurrent = String(path === shownPath());
  entry.title = path;
  return make(
    "li",
    {},
    entry,
    make(
      "button",
      { className: "quiet", ariaLabel: `Rename or delete ${path}`, onclick: () => changeFile(path) },
      "⋯",
    ),
  );
}

let listed = "";
function listFiles() {
  const rank = (/** @type {string} */ path) =>
    Number(path !== project.main) + Number(!path.endsWith(".faden"));
  const paths = [...project.files.keys()].sort(
    (first, second) => rank(first) - rank(second) || first.localeCompare(second),
  );
  const wanted = JSON.stringify([paths, shownPath()]);
  if (wanted !== listed) fill("files", paths.map(fileEntry));
  listed = wanted;
}

function noteIfLeftOut() {
  const story = currentCompiled();
  const isLeftOut = story && shownPath().endsWith(".faden") && !story.sources.includes(shownPath());
  showNote(
    "file-note",
    isLeftOut
      ? `This file is not yet part of the story. Add this line to ${project.main}: include "${shownPath()}"`
      : "",
  );
}

export function startFileList() {
  onClick("new-file", newFile);
  onClick("add-files", async () => addFiles(await pickedFiles(await pickFiles(false))));
  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  addEventListener("drop", async (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    if (!document.querySelector("dialog[open]")) addFiles(await droppedFiles(event.dataTransfer));
  });
  changed.listen(listFiles);
  fileShown.listen(listFiles);
  fileShown.listen(noteIfLeftOut);
  compiled.listen(noteIfLeftOut);
}
