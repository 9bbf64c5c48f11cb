import { acceptCompletion, autocompletion, moveCompletionSelection } from "@codemirror/autocomplete";
import { indentUnit } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap } from "@codemirror/view";
import configuration from "../../../../editors/vscode/language-configuration.json";
import { askText, textField } from "../dialogs/question.js";
import { make, onClick, toast } from "../dom.js";
import { keepVersion } from "../keeping/keeper.js";
import { service } from "../module_worker.js";
import { changeFiles, project } from "../project.js";
import { counted } from "../words.js";
import { coloured, colours, tokensOf } from "./colours.js";
import { goTo, inEditor, shownPath, view } from "./editor.js";
import { offsetOf, positionOf } from "./positions.js";
/** @import { CompletionContext } from "@codemirror/autocomplete" */
/** @import { Span } from "../types.js" */

// What the editor asks the language service.

const { pattern, flags } = configuration.wordPattern;
const wholeWord = new RegExp(`^(${pattern})?$`, flags);
const noName = "Put the cursor on the name of a room, an item or anything else that the story declares.";

const at = (offset = view.state.selection.main.head) => ({
  path: shownPath(),
  position: positionOf(view.state.doc, offset),
});

/** @param {CompletionContext} context */
async function complete({ state, pos, explicit }) {
  const line = state.doc.lineAt(pos);
  const column = pos - line.from;
  // Each offer costs a compilation, which prose can do without.
  const token = tokensOf(line.text).find(({ to }) => column <= to);
  const isWords = ["t-comment", "t-prose", "t-string", "t-italic", "t-bold"].includes(token?.name ?? "");
  const isInBraces = line.text.lastIndexOf("{", column - 1) > line.text.lastIndexOf("}", column - 1);
  if (!explicit && (column === 0 || !wholeWord.test(line.text[column - 1]) || (isWords && !isInBraces)))
    return null;
  const answer = await service.ask("edit.complete", at(pos));
  if (!answer) return null;
  const options = answer.offers.map(({ word, kind }) => ({
    label: word,
    detail: kind,
    boost: kind === "keyword" ? 0 : 1,
  }));
  return { from: offsetOf(state.doc, answer.range.start), options, validFor: wholeWord };
}

const hover = hoverTooltip(
  async ({ state }, pos) => {
    const answer = await service.ask("edit.hover", at(pos));
    if (!answer || answer.range.start.line + 1 === Number(answer.where.split(":").at(-1))) return null;
    const dom = make(
      "div",
      { className: "cm-declaration" },
      make("pre", {}, ...coloured(answer.source)),
      make("small", { className: "dim" }, answer.where),
    );
    return {
      pos: offsetOf(state.doc, answer.range.start),
      end: offsetOf(state.doc, answer.range.end),
      create: () => ({ dom }),
    };
  },
  { hideOnChange: true },
);

/** @param {number} [offset] */
async function goToDefinition(offset) {
  const declaration = (await service.ask("edit.define", at(offset)))?.at(0);
  if (declaration) goTo(declaration);
  else toast(noName);
}

/**
 * @param {Span[]} spans
 * @param {string} insert
 */
function replaceAll(spans, insert) {
  /** @type {[string, string][]} */
  const others = [];
  for (const path of new Set(spans.map((span) => span.path))) {
    const state =
      path === shownPath() ? view.state : EditorState.create({ doc: String(project.files.get(path)) });
    const changes = spans
      .filter((span) => span.path === path)
      .map(({ range }) => ({
        from: offsetOf(state.doc, range.start),
        to: offsetOf(state.doc, range.end),
        insert,
      }));
    if (path === shownPath()) view.dispatch({ changes });
    else others.push([path, state.update({ changes }).newDoc.toString()]);
  }
  if (others.length > 0) changeFiles(others);
}

async function rename() {
  const cursor = at();
  const span = await service.ask("edit.renamable", cursor);
  if (!span) return toast(noName);
  const { doc } = view.state;
  const old = doc.sliceString(offsetOf(doc, span.range.start), offsetOf(doc, span.range.end));
  const name = await askText(`Rename ${old}`, textField("New name", old), "Rename");
  if (!name || name === old) return;
  const { edition } = project;
  const spans = await service.ask("edit.rename", { ...cursor, name: name.toWellFormed() });
  if (!spans || edition !== project.edition)
    return toast("The story has changed meanwhile, so nothing was renamed.");
  keepVersion();
  replaceAll(spans, name);
  toast(`Renamed in ${counted(spans.length, "place")}.`);
}

/** Begins a line by the rules that VS Code follows. Where none fits, the line only keeps its indentation. */
function breakLine() {
  const { state } = view;
  const { from, to } = state.selection.main;
  const before = state.sliceDoc(state.doc.lineAt(from).from, from);
  const after = state.sliceDoc(to, state.doc.lineAt(to).to);
  const action = configuration.onEnterRules.find(
    ({ beforeText, afterText = "" }) =>
      new RegExp(beforeText).test(before) && new RegExp(afterText).test(after),
  )?.action;
  if (!action) return false;
  const indentation =
    before.slice(0, before.search(/\S/)) + (action.indent === "indent" ? state.facet(indentUnit) : "");
  const insert = `\n${indentation}${action.appendText ?? ""}`;
  view.dispatch({
    changes: { from, to: to + after.length - after.trimStart().length, insert },
    selection: { anchor: from + insert.length },
    scrollIntoView: true,
    userEvent: "input",
  });
  return true;
}

/** @param {() => unknown} action */
const always = (action) => () => (action(), true);

export function startLanguage() {
  onClick(
    "define",
    inEditor(() => goToDefinition()),
  );
  onClick("rename", inEditor(rename));
  return [
    colours,
    hover,
    // With nothing selected at first, Enter after a new name begins a line and takes no offer.
    autocompletion({ override: [complete], icons: false, selectOnOpen: false }),
    EditorState.languageData.of(() => [{ commentTokens: { line: configuration.comments.lineComment } }]),
    keymap.of([
      {
        key: "Tab",
        run: () => acceptCompletion(view) || (moveCompletionSelection(true)(view) && acceptCompletion(view)),
      },
      { key: "Enter", run: breakLine },
      { key: "F12", run: always(goToDefinition) },
      { key: "F2", run: always(rename) },
    ]),
    EditorView.domEventHandlers({
      mousedown(event) {
        const offset = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
        if (offset !== null) goToDefinition(offset);
        return offset !== null;
      },
    }),
  ];
}
