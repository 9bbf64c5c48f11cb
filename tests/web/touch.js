import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fingerOn, phone } from "./finger.js";
import { click, exported, folder, open, pass, shown, stopTime, type } from "./pages.js";

/**
 * The shell's test finds the buttons for each line of the stories' walkthroughs.
 * @returns {Record<string, string>}
 */
function recordedTaps() {
  const report = join(folder, "taps.json");
  const flags = ["--gtest_filter=Buttons.WinEveryBundled*", `--gtest_output=json:${report}`];
  execFileSync(process.env.SHELL_TEST ?? "build/tests/shell/shell_test", flags);
  return JSON.parse(readFileSync(report, "utf8")).testsuites[0].testsuite[0];
}

const arrows = { north: "Up", south: "Down", east: "Right", west: "Left" };
let taps;

for (const story of readdirSync("stories").flatMap((name) => name.match(/.*(?=\.faden$)/) ?? [])) {
  test(`${story} is won by taps`, async (t) => {
    taps ??= recordedTaps();
    const transcript = readFileSync(`stories/${story}-win.transcript`, "utf8");
    const page = await open(t, exported(story), {
      ...phone,
      seed: transcript.match(/^seed (\d+)/m)[1],
      before: stopTime,
    });
    const finger = await fingerOn(page);
    // A page has no --roll, so the dice are fixed by a line.
    const face = transcript.match(/^roll( \d+)/m)?.[1];
    const deeds = (face ? `type @roll${face.repeat(400)}\n` : "") + taps[story];
    for (const [, deed, what] of deeds.matchAll(/^(\w+) ?(.*)/gm)) {
      if (deed === "pick") await finger.tap(`[data-id="${what}"]`);
      if (deed === "undo") await finger.tap("#undo");
      if (deed === "walk") await finger.tap(`[data-key=Arrow${arrows[what]}]`).then(() => pass(page, 1.5));
      if (deed !== "type") continue;
      await page.$eval("#line", (field, line) => ((field.value = line), field.form.requestSubmit()), what);
    }
    const language = await page.getAttribute("html", "lang");
    const [, won] = readFileSync(`languages/${language}.txt`, "utf8").match(/^ending_win = \W*(.*\w)/m);
    assert.match(await shown(page, "news"), new RegExp(won));
  });
}

const scottGame = "../shared/scott/adv01.dat";
test(
  "a Scott Adams game takes taps",
  { skip: !existsSync(scottGame) && "the test data in ../shared is absent" },
  async (t) => {
    copyFileSync(scottGame, join(folder, "adv01.dat"));
    const page = await open(t, exported("adv01.dat"), phone);
    const finger = await fingerOn(page);
    for (const label of ["east", "east", "Rusty axe", "get axe"])
      await finger.tap(`#buttons button:has-text("${label}")`);
    assert.match(await shown(page, "buttons"), /Rusty axe[^)]*\)carried/);
  },
);

/**
 * Where the board has this colour, in pixels of the page.
 * @param {number} colour as the bytes of a pixel
 */
function findOnBoard(page, colour) {
  return page.$eval(
    "#board",
    (canvas, colour) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const index = new Uint32Array(data.buffer).indexOf(colour);
      const { x, y } = canvas.getBoundingClientRect();
      return index < 0 ? null : { x: x + (index % canvas.width), y: y + Math.floor(index / canvas.width) };
    },
    colour,
  );
}
const [blue, goalGreen] = [0xffffc34c, 0xff6aae3f];

test("a tap on a far tile walks there", async (t) => {
  const page = await open(t, exported("crypt"), phone);
  const finger = await fingerOn(page);
  await finger.tap('#buttons button:has-text("down")');
  const start = await findOnBoard(page, blue);
  await finger.tap("[data-key=ArrowRight]");
  const field = (await findOnBoard(page, blue)).x - start.x;
  await finger.tap({ x: start.x + 3 * field + 2, y: start.y + field / 2 });
  assert.equal((await findOnBoard(page, blue)).x, start.x + 3 * field);
});

test("the ambush's board is dragged without a step, and its result is seen whole", async (t) => {
  const page = await open(t, exported("ambush"), { ...phone, before: stopTime });
  const finger = await fingerOn(page);
  await finger.tap("#entries >> text=Alone");
  assert.equal(await findOnBoard(page, goalGreen), null);
  for (let count = 0; count < 2; ++count) await finger.drag({ x: 340, y: 200 }, { x: 20, y: 200 });
  assert.ok(await findOnBoard(page, goalGreen));
  assert.match(await shown(page, "status"), /Steps: 0/);

  await page.evaluate(() => {
    const keys = ["ArrowRight", "ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
    for (let luck = 1, count = 0; count < 20_000 && !document.getElementById("banner").textContent; ++count)
      dispatchEvent(new KeyboardEvent("keydown", { key: keys[(luck = (luck * 75) % 65537) % keys.length] }));
  });
  await page.screenshot(); // It waits for a real frame.
  const [banner, board] = await Promise.all(
    ["#banner", "#board"].map((id) => page.locator(id).boundingBox()),
  );
  assert.ok(banner.y + banner.height <= board.y);
  assert.ok((await findOnBoard(page, goalGreen)) && (await findOnBoard(page, blue)));
});

test("Tab picks a unit", async (t) => {
  const page = await open(t, exported("ambush"), { locale: "en-GB" });
  for (const name of ["2 sides", "1 player"]) await click(page, name);
  await page.keyboard.press("Tab");
  assert.match(await shown(page, "badges .chosen"), /Guard/);
  await page.keyboard.press("Shift+Tab");
  assert.match(await shown(page, "badges .chosen"), /Scout/);
});

test("small and landscape screens leave room for the text", async (t) => {
  for (const [story, line] of Object.entries({ mini: "w", crypt: "d" })) {
    const page = await open(t, exported(story), phone);
    await page.focus("#line");
    await type(page, line);
    for (const [width, height, share] of [
      [320, 480, 0.33],
      [360, 300, 0.4],
      [568, 320, 0.8],
      [844, 390, 0.8],
    ]) {
      await page.setViewportSize({ width, height });
      const [text, send] = await Promise.all(
        ["#scroller", "#line"].map((id) => page.locator(id).boundingBox()),
      );
      assert.ok(text.height > share * height, `${story} at ${width}×${height}: ${text.height}`);
      assert.ok(send.y + send.height <= height, `${story} at ${width}×${height}: the prompt is cut off`);
    }
  }
});
