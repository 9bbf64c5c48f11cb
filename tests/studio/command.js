import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { faden, folder, program, write } from "../web/pages.js";
import { studioFile } from "./studio.js";

test("without a file it writes the studio to the cache and opens it, or says where it is", () => {
  const cached = join(folder, ".cache/faden/studio.html");
  const run = () =>
    execFileSync(program, ["studio"], { encoding: "utf8", env: { HOME: folder, PATH: folder } });
  assert.equal(run(), `No browser could be started. Open this file in one: ${cached}\n`);
  assert.ok(readFileSync(cached).equals(readFileSync(studioFile)));
  chmodSync(join(folder, write("xdg-open", '#!/bin/sh\necho "given $1"\n')), 0o755);
  assert.equal(run(), `given ${cached}\nOpened ${cached}\n`);
});

test("it leaves another file alone", () => {
  assert.throws(() => faden(["studio", "-o", write("mine.html", "mine")]), /is not an unchanged studio/);
  assert.equal(readFileSync(join(folder, "mine.html"), "utf8"), "mine");
});
