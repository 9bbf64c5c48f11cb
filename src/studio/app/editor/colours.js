import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, ViewPlugin } from "@codemirror/view";
import * as oniguruma from "vscode-oniguruma";
import onigurumaModule from "vscode-oniguruma/release/onig.wasm";
import { INITIAL, Registry } from "vscode-textmate";
import grammarFile from "../../../../editors/vscode/faden.tmLanguage.json";
import { bytesOf } from "../../../web/page/engine.js";
import { make } from "../dom.js";
/** @import { EditorView, ViewUpdate } from "@codemirror/view" */
/** @import { IGrammar } from "vscode-textmate" */

// The colours come from the grammar that VS Code uses. Nothing in it reaches past the end of a line.

/** For TextMate's scopes. The first that fits is taken. */
const classes = Object.entries({
  comment: "t-comment",
  "string.unquoted": "t-prose",
  string: "t-string",
  "markup.bold": "t-bold",
  "markup.italic": "t-italic",
  "keyword.operator.prose": "t-mark",
  punctuation: "t-mark",
  keyword: "t-keyword",
  "storage.type": "t-declaration",
  storage: "t-keyword",
  entity: "t-name",
  variable: "t-name",
  meta: "t-name",
  constant: "t-constant",
  support: "t-constant",
  invalid: "t-invalid",
});
const longestLine = 10_000;

/** @type {IGrammar | null} */
let grammar = null;

export async function loadGrammar() {
  await oniguruma.loadWASM(bytesOf(onigurumaModule));
  const registry = new Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => /** @type {any} */ (grammarFile),
  });
  grammar = await registry.loadGrammar(grammarFile.scopeName);
}

/** @typedef {{ from: number, to: number, name: string }} Token */
/** @type {Map<string, Token[]>} */
const known = new Map();

/** @param {string} line */
export function tokensOf(line) {
  if (!grammar || line.length > longestLine) return [{ from: 0, to: line.length, name: "" }];
  const tokens =
    known.get(line) ??
    grammar.tokenizeLine(line, INITIAL).tokens.map(({ startIndex, endIndex, scopes }) => ({
      from: startIndex,
      to: Math.min(endIndex, line.length),
      name: classes.find(([scope]) => scopes.at(-1)?.startsWith(scope))?.[1] ?? "",
    }));
  if (known.size > 5000) known.clear();
  known.set(line, tokens);
  return tokens;
}

/**
 * Source to show outside the editor.
 * @param {string} source
 */
export const coloured = (source) =>
  source
    .split("\n")
    .flatMap((line, index) => [
      index > 0 ? "\n" : "",
      ...tokensOf(line).map(({ from, to, name }) => make("span", { className: name }, line.slice(from, to))),
    ]);

/** @param {EditorView} view */
function decorate({ viewport, state }) {
  /** @type {RangeSetBuilder<Decoration>} */
  const marks = new RangeSetBuilder();
  for (let at = viewport.from; at <= viewport.to;) {
    const line = state.doc.lineAt(at);
    // A line that wraps goes on to the right of where it began.
    const hang = Math.min(line.text.length - line.text.trimStart().length + 2, 24);
    marks.add(line.from, line.from, Decoration.line({ attributes: { style: `--hang: ${hang}ch` } }));
    for (const { from, to, name } of tokensOf(line.text)) {
      if (name && from < to)
        marks.add(
          line.from + from,
          line.from + to,
          Decoration.mark({ class: name, attributes: { spellcheck: String(name === "t-prose") } }),
        );
    }
    at = line.to + 1;
  }
  return marks.finish();
}

export const colours = ViewPlugin.define(
  (view) => ({
    marks: decorate(view),
    update(/** @type {ViewUpdate} */ update) {
      if (update.docChanged || update.viewportChanged) this.marks = decorate(update.view);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);
