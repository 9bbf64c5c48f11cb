// An editor for tests, made of the protocol's own client library. It also does all counting of positions.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createProtocolConnection } from "vscode-languageserver-protocol/node";
import { TextDocument } from "vscode-languageserver-textdocument";

export const program = resolve(process.env.FADEN ?? "build/faden");
export const HEAD = 'story "Test"\n  start hall\n';

const capabilities = {
  textDocument: {
    rename: { prepareSupport: true },
    completion: { completionItemKind: { valueSet: [1] } },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true, symbolKind: { valueSet: [1] } },
  },
};

export class Editor {
  #texts = new Map();
  #diagnostics = new Map();
  #news = new EventEmitter();
  #version = 0;
  history = [];

  // `files` are on the disk. When the test ends, the server must shut down cleanly.
  static async start(test, files = {}) {
    const editor = new Editor();
    editor.folder = mkdtempSync(join(tmpdir(), "faden lsp ż#%-"));
    for (const [name, text] of Object.entries(files)) editor.write(name, text);
    const server = spawn(program, ["lsp"], { stdio: ["pipe", "pipe", "inherit"] });
    const exited = once(server, "exit");
    editor.connection = createProtocolConnection(server.stdout, server.stdin);
    editor.connection.onClose(() => editor.connection.dispose());
    editor.connection.onNotification("textDocument/publishDiagnostics", (news) => editor.#hear(news));
    editor.connection.listen();
    test.after(async () => {
      await editor.connection.sendRequest("shutdown");
      await editor.connection.sendNotification("exit");
      rmSync(editor.folder, { recursive: true });
      assert.deepEqual(await exited, [0, null]);
    });
    await editor.connection.sendRequest("initialize", { processId: null, rootUri: null, capabilities });
    await editor.connection.sendNotification("initialized", {});
    return editor;
  }

  #hear({ uri, diagnostics }) {
    this.#diagnostics.set(this.nameOf(uri), diagnostics);
    this.history.push({ uri, diagnostics });
    this.#news.emit("diagnostics");
  }

  uri(name) {
    return name.includes(":") ? name : pathToFileURL(join(this.folder, name)).href;
  }

  nameOf(uri) {
    return uri.startsWith("file:") ? relative(this.folder, fileURLToPath(uri)) : uri;
  }

  write(name, text) {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), text);
  }

  // Like editors, TextDecoder drops a byte-order mark.
  text(name) {
    return this.#texts.get(name) ?? new TextDecoder().decode(readFileSync(join(this.folder, name)));
  }

  document(name) {
    return TextDocument.create(this.uri(name), "faden", 0, this.text(name));
  }

  // Opens the file, or replaces its text. Nothing is saved.
  async type(name, text = this.text(name)) {
    const textDocument = { uri: this.uri(name), version: ++this.#version };
    const [method, params] = this.#texts.has(name)
      ? ["didChange", { textDocument, contentChanges: [{ text }] }]
      : ["didOpen", { textDocument: { ...textDocument, languageId: "faden", text } }];
    this.#texts.set(name, text);
    this.#diagnostics.delete(name);
    await this.connection.sendNotification(`textDocument/${method}`, params);
  }

  async close(name) {
    this.#texts.delete(name);
    await this.connection.sendNotification("textDocument/didClose", {
      textDocument: { uri: this.uri(name) },
    });
  }

  // Waits until the file has so many.
  async diagnostics(name, count) {
    const signal = AbortSignal.timeout(60_000);
    while (this.#diagnostics.get(name)?.length !== count) {
      await once(this.#news, "diagnostics", { signal }).catch(() =>
        assert.fail(`${name} has not ${count} of ${JSON.stringify(this.#diagnostics.get(name))}`),
      );
    }
    return this.#diagnostics.get(name);
  }

  // `place` is a piece of the file with a ‸ for the cursor.
  ask(method, name, place = "‸", more = {}) {
    const start = this.text(name).indexOf(place.replace("‸", ""));
    assert.notEqual(start, -1, place);
    const position = this.document(name).positionAt(start + place.indexOf("‸"));
    const params = { textDocument: { uri: this.uri(name) }, position, ...more };
    return this.connection.sendRequest(`textDocument/${method}`, params);
  }

  // The line of a range, with the range in «».
  show(name, range) {
    const document = this.document(name);
    const before = document.getText({ start: { line: range.start.line, character: 0 }, end: range.start });
    const after = this.text(name).slice(document.offsetAt(range.end)).match(/.*/)[0];
    return `${before}«${document.getText(range)}»${after}`.trim();
  }

  async locations(method, name, place, more) {
    const found = await this.ask(method, name, place, more);
    return found.map(({ uri, range }) => {
      const other = this.nameOf(uri);
      return (other === name ? "" : `${other}: `) + this.show(other, range);
    });
  }

  // The new text of each file that changes.
  async rename(name, place, newName) {
    const { changes } = await this.ask("rename", name, place, { newName });
    const texts = Object.entries(changes).map(([uri, edits]) => [
      this.nameOf(uri),
      TextDocument.applyEdits(this.document(this.nameOf(uri)), edits),
    ]);
    return Object.fromEntries(texts);
  }
}

export async function editing(test, text, files) {
  const editor = await Editor.start(test, files);
  await editor.type("story.faden", text);
  return editor;
}
