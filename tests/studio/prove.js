import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { program } from "../web/pages.js";
import {
  button,
  cursorLine,
  game,
  mendedWell,
  openFiles,
  openStudio,
  replaceText,
  sees,
  studioWith,
  well,
} from "./studio.js";

test("a finding leads to its line and is replayed, and the mended story is proved", async (t) => {
  const page = await studioWith(t, { "well.faden": well });
  await sees(page, "#verdict", "It can be won in 5 moves, and it has 1 dead end");
  await sees(page, ".cm-lintRange", "down -> shaft");
  await button(page, /left behind: rusty key/).click();
  assert.equal(await cursorLine(page), "  down -> shaft");
  await button(page, "Replay 1 move").click();
  await sees(game(page), "#title", "Bottom");
  await replaceText(page, mendedWell);
  await sees(page, "#verdict", "Proved");
  await button(page, "Play the win").click();
  await sees(game(page), "#text", "comes out by the river");
});

test("the verdicts are those of the command line", async (t) => {
  const page = await openStudio(t);
  for (const name of ["lighthouse", "crypt", "przeprawa"]) {
    const verdict = spawnSync(program, ["check", name], { encoding: "utf8" })
      .stdout.trim()
      .split("\n")
      .at(-1);
    await openFiles(page, `stories/${name}.faden`);
    await page.waitForSelector("#walkthrough");
    assert.equal(`${name}.faden: ${await page.textContent("#verdict")}`.toLowerCase(), verdict.toLowerCase());
  }
});

test("the odds stand beside the verdict, and follow the text", async (t) => {
  const leap = (sides) => `story "Leap"
  start cliff
passage cliff "<b>The Cliff</b>"
  choice "Leap"
    if 1d${sides} = 1
      -> across
    -> fallen
ending across win
ending fallen lose
`;
  const page = await studioWith(t, { "leap.faden": leap(4) });
  await button(page, "Odds: 25.0%").click();
  await sees(page, "#charts", 'cliff "<b>The Cliff</b>"');
  await sees(page, "#charts", "loses: fallen");
  await page.keyboard.press("Escape");
  await replaceText(page, leap(50));
  await sees(page, "#findings", "even the best play wins only 2.0% of games");
  await sees(page, "#show-odds", "Odds: 2.0%");
});

// Once the checker has read its clock, that leaps by 200 s: more than its usual time, and less than four times that.
function hurryChecker() {
  const NativeBlob = Blob;
  const hurried = `{
    const now = performance.now.bind(performance);
    let reads = 0;
    performance.now = () => now() + (reads++ ? 200_000 : 0);
  }`;
  window.Blob = function (parts, options) {
    return new NativeBlob(options?.type === "text/javascript" ? [hurried, ...parts] : parts, options);
  };
}

test("a check that runs out of time says so, shows progress when given more, and ends at an edit", async (t) => {
  const page = await studioWith(t, "stories/thread.faden", { before: hurryChecker });
  await sees(page, "#verdict", /undecided/i);
  await sees(page, "#findings", "not complete");
  await button(page, "Give it 8 minutes").click();
  await sees(page, "#doing", / of 480 s/);
  const closed = new Promise((resolve) => page.workers().forEach((worker) => worker.on("close", resolve)));
  await replaceText(page, well);
  await closed;
  await sees(page, "#verdict", "1 dead end");
});
