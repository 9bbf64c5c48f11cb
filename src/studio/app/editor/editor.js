import { defaultKeymap, history, historyKeymap, indentWithTab, redo, undo } from "@codemirror/commands";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { openSearchPanel, search, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { byId, make, onClick } from "../dom.js";
import { dataAddress, isPicture, isSound } from "../files.js";
import { showPane } from "../layout.js";
import { changeFiles, changed, opened, project } from "../project.js";
import { Signal } from "../signal.js";
import { look } from "./look.js";
import { extentOfLine, offsetOf } from "./positions.js";
/** @import { Extension } from "@codemirror/state" */
/** @import { Content, Line, Span } from "../types.js" */

/** @typedef {(Line | Span) & { severity: "error" | "warning" | "info", message: string }} Mark */

export const view = new EditorView({
  parent: byId("editor"),
  extensions: EditorView.contentAttributes.of({ "aria-label": "Source" }),
});
export const fileShown = /** @type {Signal} */ (new Signal());

let path = "";
export const shownPath = () => path;
/** @type {Content | undefined} */
let shownContent;
/** The other files that have been shown, each with its history and its cursor. */
const states = /** @type {Map<string, EditorState>} */ (new Map());
/** @type {Mark[]} */
let marks = [];
/** @type {Extension} */
let forSource = [];

const keepEdits = EditorView.updateListener.of(({ docChanged, state, transactions }) => {
  if (!docChanged || transactions.every((transaction) => transaction.isUserEvent("follow"))) return;
  shownContent = state.doc.toString();
  changeFiles([[path, shownContent]]);
});

/** @param {string} doc */
const newState = (doc) =>
  EditorState.create({
    doc,
    extensions: [
      path.endsWith(".faden") ? forSource : [],
      lineNumbers(),
      highlightActiveLine(),
      highlightSpecialChars(),
      history(),
      search({ top: true }),
      EditorView.lineWrapping,
      // The findings may come up from below.
      EditorView.scrollMargins.of(() => ({ bottom: Math.min(150, view.dom.clientHeight / 4) })),
      EditorView.contentAttributes.of({
        "aria-label": `${path}. Press Escape and then Tab to leave.`,
        tabindex: "0",
      }),
      // Dropped files join the story, and are not typed in.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      keymap.of([
        ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
        ...historyKeymap,
        ...searchKeymap,
        ...lintKeymap,
        indentWithTab,
      ]),
      look,
      keepEdits,
    ],
  });

/**
 * Changes only what differs, so that the cursor stays and the change can be undone.
 * @param {string} text
 */
function follow(text) {
  const [old, now] = [view.state.doc.toString(), view.state.toText(text).toString()];
  if (old === now) return;
  const most = Math.min(old.length, now.length);
  let [start, end] = [0, 0];
  while (start < most && old[start] === now[start]) ++start;
  while (end < most - start && old.at(-1 - end) === now.at(-1 - end)) ++end;
  view.dispatch({
    changes: { from: start, to: old.length - end, insert: now.slice(start, now.length - end) },
    userEvent: "follow",
  });
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
async function preview(bytes) {
  const src = await dataAddress(bytes);
  if (shownContent !== bytes) return;
  if (isPicture(path)) byId("preview").replaceChildren(make("img", { src, alt: path }));
  else if (isSound(path)) byId("preview").replaceChildren(make("audio", { src, controls: true }));
  else byId("preview").replaceChildren("This file is not UTF-8 text, so it cannot be edited here.");
}

function showContent() {
  shownContent = project.files.get(path) ?? "";
  byId("editor").hidden = typeof shownContent !== "string";
  byId("preview").hidden = typeof shownContent === "string";
  byId("preview").replaceChildren();
  if (typeof shownContent === "string") follow(shownContent);
  else preview(shownContent);
}

/** @param {Line | Span} place */
function extentOf(place) {
  const { doc } = view.state;
  if ("line" in place) return extentOfLine(doc, place.line);
  return { from: offsetOf(doc, place.range.start), to: offsetOf(doc, place.range.end) };
}

/** @param {Mark[]} all in any of the story's files */
export function setMarks(all) {
  marks = all;
  const here = marks.filter((mark) => mark.path === path);
  view.dispatch(
    setDiagnostics(
      view.state,
      here.map((mark) => ({ ...extentOf(mark), severity: mark.severity, message: mark.message })),
    ),
  );
}

/** @param {string} next */
export function showFile(next) {
  if (next === path || !project.files.has(next)) return;
  if (project.files.has(path)) states.set(path, view.state);
  path = byId("path").textContent = next;
  const content = project.files.get(path);
  view.setState(states.get(path) ?? newState(typeof content === "string" ? content : ""));
  showContent();
  setMarks(marks);
  view.dispatch({ effects: EditorView.scrollIntoView(view.state.selection.main.head, { y: "center" }) });
  fileShown.send();
}

export function focusEditor() {
  showPane("write");
  view.focus();
}

/** @param {Line | Span} place */
export function goTo(place) {
  if (!project.files.has(place.path)) return;
  showFile(place.path);
  focusEditor();
  const { from } = extentOf(place);
  view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
}

/** @param {(view: EditorView) => unknown} command */
export const inEditor = (command) => () => {
  if (byId("editor").hidden) return;
  view.focus();
  command(view);
};

/** @param {Extension} language what a .faden file has beyond plain text */
export function startEditor(language) {
  forSource = language;
  opened.listen(() => {
    states.clear();
    [path, marks] = ["", []];
    showFile(project.main);
  });
  changed.listen(() => {
    if (!project.files.has(path)) showFile(project.main);
    else if (project.files.get(path) !== shownContent) showContent();
  });
  onClick("undo", inEditor(undo));
  onClick("redo", inEditor(redo));
  onClick("find", inEditor(openSearchPanel));
}
