import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { button, game, openFiles, openStudio, sees, tab, well } from "./studio.js";

async function assertAccessible(frame) {
  await frame.evaluate(`window.axe || (() => { ${axe.source} })(), 0`);
  const { violations } = await frame.evaluate(() =>
    window.axe.run({ iframes: false, resultTypes: ["violations"] }),
  );
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
  );
}

for (const [name, options] of Object.entries({
  "light and wide": { colorScheme: "light" },
  "dark on a tablet": { colorScheme: "dark", viewport: { width: 820, height: 1100 }, hasTouch: true },
})) {
  test(`axe-core finds no serious fault: ${name}`, async (t) => {
    const page = await openStudio(t, options);
    await sees(page, "#examples", "Przeprawa");
    await assertAccessible(page);
    await openFiles(page, { "well.faden": well });
    await sees(page, "#verdict", "dead end");
    await assertAccessible(page);
    await tab(page, "Play");
    await button(page, "Variables").click();
    await sees(game(page), "#text", "A rope ladder");
    await assertAccessible(page.frames()[1]);
    await assertAccessible(page);
    for (const [pane, selector] of Object.entries({
      Map: "#drawing svg",
      Transcripts: "#results p",
      Manual: "#manual-text h2",
    })) {
      await tab(page, pane);
      await page.waitForSelector(selector);
      await assertAccessible(page);
    }
    await button(page, "Publish").click();
    await assertAccessible(page);
    assert.ok(await page.isVisible("#verdict"));
    assert.equal(await page.evaluate(() => document.body.scrollWidth), page.viewportSize().width);
  });
}

test("the keyboard alone starts, writes and plays a story, and leaves the editor", async (t) => {
  const page = await openStudio(t);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.keyboard.type("Ferry");
  await press("Tab", "Tab", "Tab", "Enter");
  await sees(page, "#verdict", "Proved");
  await press("Control+End");
  await page.keyboard.type("  | Home.");
  await sees(page, ".cm-line .t-prose", "Home.");
  await press("Control+Enter");
  await game(page).locator("button:focus").waitFor();
  await press("1");
  await sees(game(page), "#text", "It smells of soup");
  await press("Control+Enter");
  await page.waitForSelector(".cm-content:focus");
  await press("Escape", "Tab");
  await page.waitForSelector("button:focus, #findings:focus");
});
