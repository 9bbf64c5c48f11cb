// The TextMate grammar, read by VS Code's own tokenizer.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

await oniguruma.loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm"));
const [{ path, scopeName }] = JSON.parse(readFileSync("editors/vscode/package.json")).contributes.grammars;
const grammar = await new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => JSON.parse(readFileSync(`editors/vscode/${path}`)),
}).loadGrammar(scopeName);

// The innermost scope of what follows the ‸.
function scopeAt(marked) {
  const { tokens } = grammar.tokenizeLine(marked.replace("‸", ""), textmate.INITIAL);
  return tokens.find(({ endIndex }) => endIndex > marked.indexOf("‸")).scopes.at(-1);
}

test("words are coloured by where they stand", () => {
  for (const [line, scope] of Object.entries({
    "‸Room hall": "storage.type",
    "\ufeff‸story": "storage.type",
    "item ‸żółw": "entity.name.type",
    "‸kind treasure": "storage.type",
    "  ‸for treasure in player": "keyword.control",
    "  locked with ‸key": "source",
    "  in hall, ‸fixed": "storage.modifier",
    "  in hall, switch ‸on": "storage.modifier",
    "  if radio is ‸off": "keyword.operator.expression",
    "  in 1 ‸turn": "keyword.other",
    "  ‸implicit open, take": "keyword.other",
    "  words ‸open, dark": "source",
    "  ‸north -> küche": "support.constant.direction",
    "  north → ‸küche": "entity.name.type",
    "  on ‸take, drop": "entity.name.function",
    "  set hp -= ‸2d6 # so": "constant.numeric",
    "  set hp -= 2d6 # ‸if": "comment.line.number-sign",
    "  | No. # ‸if": "string.unquoted.prose",
    "  | {‸if has lamp}": "keyword.control",
    "  | \\{‸if}": "string.unquoted.prose",
    "  | ‸\\q": "invalid.illegal.escape",
    "  | **‸so** it is": "markup.bold",
    "  | 2 * ‸3 * 4": "string.unquoted.prose",
    '  row "#{‸1}#"': "string.quoted.double",
    '  choice „Say "‸if"“ once': "string.quoted.double",
    '  choice „Say "if"“ ‸once': "keyword.other",
    '  tile "+" ‸door gate': "keyword.other",
  })) {
    assert.equal(scopeAt(line), `${scope}.faden`, line);
  }
});

test("in the bundled stories, every line begins with something known, and leaves nothing open", () => {
  for (const file of readdirSync("stories").filter((name) => name.endsWith(".faden"))) {
    const source = readFileSync(`stories/${file}`, "utf8").replace(/^messages\n( .*\n)*/gm, "");
    for (const line of source.split("\n").filter((text) => text.trim())) {
      const { tokens, ruleStack } = grammar.tokenizeLine(line, textmate.INITIAL);
      assert.equal(ruleStack.depth, 1, line);
      assert.ok(
        tokens.every(({ scopes }) => !scopes.at(-1).startsWith("invalid")),
        line,
      );
      assert.notEqual(scopeAt(line.replace(/\S/, "‸$&")), "source.faden", line);
    }
  }
});
