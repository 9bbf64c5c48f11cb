import assert from "node:assert/strict";
import { test } from "node:test";
import { fingerOn, middleOf, phone } from "./finger.js";
import { click, exported, hold, open, pass, shown, stopTime, write } from "./pages.js";

// Each passage has choices all down the screen, so that a stray tap or key would take one.
function corridor() {
  const passage = (/** @type {number} */ at) =>
    `passage p${at}\n  | Passage ${at}.\n${`  choice "On" -> p${(at + 1) % 9}\n`.repeat(9)}`;
  const cave = 'map cave "Cave"\n  row "#@>#"\n  tile "@" entry\n  tile ">" -> p0\n';
  const passages = Array.from({ length: 9 }, (_, at) => passage(at)).join("");
  return exported(write("corridor.faden", `story "C"\n  start cave\n${cave}${passages}`));
}

test("one tap, a double tap, a double click and a held key each act once", async (t) => {
  const page = await open(t, corridor(), { ...phone, before: stopTime });
  const finger = await fingerOn(page);
  const arrow = await middleOf(page, "[data-key=ArrowRight]");
  await finger.tap(arrow);
  await finger.tap(arrow, 0.5);
  assert.equal(await shown(page), "Passage 0.");
  await pass(page, 1.5);
  const choice = await middleOf(page, "#entries button");
  await finger.tap(choice);
  await finger.tap(choice, 0.1);
  assert.equal(await shown(page), "Passage 1.");
  await page.mouse.dblclick(choice.x, choice.y);
  assert.equal(await shown(page), "Passage 2.");
  await hold(page, "1");
  assert.equal(await shown(page), "Passage 3.");
  await hold(page, "Enter");
  assert.equal(await shown(page), "Passage 4.");
});

test("a race's result outlasts held keys, steering taps and Pause", async (t) => {
  const page = await open(t, exported("race"), { ...phone, before: stopTime });
  const finger = await fingerOn(page);
  await finger.tap("#entries >> text=1 player");
  await page.screenshot(); // It waits for a real frame, in which the maze is fitted to the page.
  const arrows = [await middleOf(page, "[data-key=ArrowUp]"), await middleOf(page, "[data-key=ArrowDown]")];
  await page.keyboard.down("ArrowLeft");
  await pass(page, 600);
  await page.keyboard.down("ArrowLeft");
  await page.keyboard.up("ArrowLeft");
  for (const arrow of arrows) await finger.tap(arrow);
  assert.equal(await shown(page, "banner"), "The mouse wins!");
  assert.equal(await shown(page, "buttons .selected"), "Rematch");
  const borders = await page.$$eval("#buttons button", (all) =>
    all.map((node) => getComputedStyle(node).borderColor),
  );
  assert.notEqual(...borders);

  await finger.tap("#pause");
  await finger.tap("#entries >> text=No");
  assert.match(await shown(page, "badges"), /Mouse 1/);
});

test("a double click on End turn, or a held E, ends one turn", async (t) => {
  const page = await open(t, exported("ambush"), { locale: "en-GB" });
  for (const name of ["2 sides", "1 player"]) await click(page, name);
  await page.dblclick("text=End turn");
  assert.match(await shown(page, "status"), /Round 2/);
  await hold(page, "e");
  assert.match(await shown(page, "status"), /Round 3/);
});
