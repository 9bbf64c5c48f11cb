// A page that is published again at the same address.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { exported, open, playable, shown, type, write } from "./pages.js";

const MILL = readFileSync("tests/save/released/mill.twee", "utf8");

test("a Twine page's autosave outlasts a new link", async (t) => {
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
});

test("namesakes on one site keep their saves apart, and find those of the released page", async (t) => {
  const titled = (text) => `:: StoryTitle\nTale\n\n:: Start\n${text}`;
  const inn = titled("An inn. [[Bed]]\n:: Bed\nYou sleep. [[Start]]");
  const cell = titled("A cell. [[Mill]]\n:: Mill\nA treadmill creaks. [[Start]]");
  const page = await open(t, exported(write("inn.twee", inn)));
  const visit = async (name, text) => {
    await page.goto(pathToFileURL(exported(write(name, text))).href);
    await page.waitForSelector(playable);
  };
  const named = async (key, name) => {
    await page.keyboard.press(key);
    await type(page, name);
    return shown(page, "app");
  };
  await type(page, "1");
  for (const name of ["mine", "early"]) assert.match(await named("s", name), /Saved as/);
  // The released page kept all saves under the story's id, and noted no home in them.
  await page.evaluate(() => {
    const key = Object.keys(localStorage).find((name) => name.endsWith("/early"));
    const save = { ...JSON.parse(localStorage.getItem(key)), home: undefined, sample: undefined };
    localStorage.setItem(key.replace(/[0-9]+\/early$/, "early"), JSON.stringify(save));
    localStorage.removeItem(key);
  });
  await visit("cell.twee", cell);
  for (const name of ["mine", "early"]) assert.match(await named("l", name), /no save called/);
  await type(page, "1");
  assert.match(await named("s", "mine"), /Saved as/);
  for (const address of ["inn.twee", "moved.twee"]) {
    await visit(address, inn);
    for (const name of ["mine", "early"])
      assert.match(await named("l", name), new RegExp(`Loaded "${name}".*You sleep`, "s"));
  }
});
