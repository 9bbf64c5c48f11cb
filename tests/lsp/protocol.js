// Bytes that no client library would send.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { Editor, HEAD, program } from "./editor.js";

const frame = (body) =>
  Buffer.concat([Buffer.from(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n`), Buffer.from(body)]);
const message = (id, method, params) => frame(JSON.stringify({ jsonrpc: "2.0", id, method, params }));
const notice = (method, params) => message(undefined, method, params);

const textDocument = { uri: "untitled:1", text: `${HEAD}room hall` };
const BEGIN = [message("first", "initialize", {}), notice("textDocument/didOpen", { textDocument })];
const END = [message("last", "shutdown"), notice("exit")];

function converse(options, parts) {
  const input = Buffer.concat(parts.flat().map((part) => Buffer.from(part)));
  const { stdout, status } = spawnSync(program, ["lsp", ...options], { input, encoding: "utf8" });
  const messages = stdout
    .split(/Content-Length: \d+\r\n\r\n/)
    .slice(1)
    .map((body) => JSON.parse(body))
    .filter(({ method }) => method !== "textDocument/publishDiagnostics");
  return { messages, status };
}

// Each answer as its id and its error's code, or "ok"; and "log" for each complaint about a notification.
function run(...parts) {
  const { messages, status } = converse([], parts);
  const answers = messages.map(({ id, method, error }) => (method ? "log" : `${id} ${error?.code ?? "ok"}`));
  return { answers, status };
}

test("a malformed message gets an error, and the next one its answer", () => {
  const about = (position) => ({ textDocument, position });
  const change = (changes) => notice("textDocument/didChange", { textDocument, contentChanges: changes });
  for (const [bytes, ...expected] of [
    [frame("{"), "null -32700"],
    [frame(""), "null -32700"],
    [frame(Buffer.from([0x22, 0xff, 0x22])), "null -32700"],
    ["Content-Length: many\r\n\r\n{}", "null -32700"],
    ["Content-Length: -2\r\n\r\n{}", "null -32700"],
    [`${"x".repeat(100_000)}\r\n\r\n`, "null -32700"],
    [frame("[".repeat(100_000) + "]".repeat(100_000)), "null -32600"],
    [frame("7"), "null -32600"],
    [frame('{"id":1}'), "1 -32600"],
    [frame('{"id":1,"method":7}'), "1 -32600"],
    [frame('{"id":[1],"method":"shutdown"}'), "null -32600"],
    [frame('{"id":1,"result":null}')],
    [message(1, "textDocument/codeLens", {}), "1 -32601"],
    [message(1, "initialize", {}), "1 -32600"],
    [message(1, "textDocument/definition"), "1 -32602"],
    [message(1, "textDocument/definition", about("here")), "1 -32602"],
    [message(1, "textDocument/rename", { ...about({ line: 1, character: 9 }), newName: 7 }), "1 -32602"],
    [message(1, "textDocument/documentSymbol", { textDocument: { uri: "untitled:2" } }), "1 -32602"],
    [message(1, "textDocument/completion", about({ line: 1e30, character: -1 })), "1 ok"],
    [message(1, "textDocument/completion", about({ line: 1, character: 2 ** 31 })), "1 ok"],
    [notice("$/cancelRequest", { id: 1 })],
    [notice("textDocument/didOpen", { textDocument: { uri: 7 } }), "log"],
    [change([{ range: {}, text: "x" }]), "log"],
    [change([{ text: "\0" }])],
    ["content-length:2\nContent-Type: application/vscode-jsonrpc\n\n{}", "null -32600"],
  ]) {
    const answers = ["first ok", ...expected, "last ok"];
    assert.deepEqual(run(BEGIN, bytes, END), { answers, status: 0 }, String(bytes).slice(0, 200));
  }
});

test("the options that editors pass are taken", () => {
  for (const options of [
    ["--stdio", `--clientProcessId=${process.pid}`],
    ["--clientProcessId", "1"],
  ]) {
    const { messages, status } = converse(options, [BEGIN, END]);
    assert.deepEqual([messages.map(({ id }) => id), status], [["first", "last"], 0]);
  }
});

test("each spelling of a file's URI finds its folder", async (t) => {
  const editor = await Editor.start(t, { "part.faden": "room hall" });
  for (const root of ["file:/", "FILE:///", "file://localhost/"]) {
    const uri = editor.uri("story.faden").replace("file:///", root);
    await editor.type(uri, `${HEAD}include "part.faden"`);
    const [found] = await editor.ask("definition", uri, "start ‸hall");
    assert.equal(editor.nameOf(found.uri), "part.faden");
    await editor.close(uri);
  }
});

test("an editor that names no capabilities gets the protocol's first forms", () => {
  const text = `${HEAD}topic rain "rain"\nverb ask "ask _ about *"\nroom hall\n  on ask _ about rain\n    | No.`;
  const { messages } = converse(
    [],
    [
      BEGIN,
      notice("textDocument/didChange", { textDocument, contentChanges: [{ text }] }),
      message(1, "textDocument/documentSymbol", { textDocument }),
      message(2, "textDocument/completion", { textDocument, position: { line: 5, character: 18 } }),
      END,
    ],
  );
  const [{ capabilities }, symbols, offers] = messages.map(({ result }) => result);
  assert.equal(capabilities.renameProvider, true);
  const { containerName, location } = symbols.at(-1);
  assert.deepEqual([containerName, location.uri, location.range.start.line], ["hall", "untitled:1", 5]);
  assert.ok(offers.some(({ label }) => label === "rain"));
  assert.deepEqual(
    [...symbols, ...offers].filter(({ kind }) => kind > 18),
    [],
  );
});

test("requests are refused before initialize and after shutdown", () => {
  const early = [message(1, "shutdown"), notice("textDocument/didOpen", {})];
  assert.deepEqual(run(early, BEGIN, END[0], message(2, "shutdown"), END[1]), {
    answers: ["1 -32002", "first ok", "last ok", "2 -32600"],
    status: 0,
  });
});

test("the server ends with status 1 if it was not shut down", () => {
  assert.deepEqual(run(BEGIN, notice("exit"), END), { answers: ["first ok"], status: 1 });
  assert.deepEqual(run(BEGIN, "Content-Length: 9\r\n\r\n{"), { answers: ["first ok"], status: 1 });
  assert.deepEqual(run("Content-Length: 999999999999\r\n\r\n{"), { answers: ["null -32700"], status: 1 });
});
