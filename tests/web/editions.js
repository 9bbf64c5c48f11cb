// A page that is published again at the same address.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { exported, open, playable, shown, type, write } from "./pages.js";

const MILL = readFileSync("tests/save/released/mill.twee", "utf8");

test("a Twine page's autosave outlasts a new link, and is not another story's", async (t) => {
  const page = await open(t, exported(write("mill.twee", MILL)));
  const publish = async (text) => {
    exported(write("mill.twee", text));
    await page.reload();
    await page.waitForSelector(playable);
  };
  await type(page, "1", "1");
  await publish(MILL.replace('(link: "Open', '(link: "Sweep")[Done.]\n(link: "Open'));
  const offered = (name) => page.getByRole("button", { name }).count();
  assert.deepEqual(await Promise.all(["Sweep", "Open the sack", "Pull the rope"].map(offered)), [1, 0, 1]);
  await publish(":: Start\nYou wake in a cell. [[Mill]]\n:: Mill\nA treadmill creaks. [[Start]]");
  assert.match(await shown(page, "notice"), /another story/);
});
