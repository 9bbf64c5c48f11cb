import assert from "node:assert/strict";
import { test } from "node:test";
import { button, command, cursorLine, sees, studioWith, tab, well } from "./studio.js";

test("the map shows the findings and the player, moves, and leads to the source", async (t) => {
  const page = await studioWith(t, { "well.faden": well });
  await tab(page, "Map");
  await sees(page, "#drawing", /⚠ down/);
  await sees(page, "#drawing [aria-current]", "Yard");
  await tab(page, "Play");
  await command(page, "down");
  await tab(page, "Map");
  await sees(page, "#drawing [aria-current]", "Bottom");

  const yard = page.getByRole("link", { name: "Yard" });
  const before = await yard.boundingBox();
  await button(page, "Zoom out").click();
  const smaller = await yard.boundingBox();
  assert.ok(smaller.width < before.width * 0.8);
  await page.mouse.move(smaller.x + 5, smaller.y + 5);
  await page.mouse.down();
  await page.mouse.move(smaller.x + 45, smaller.y + 5);
  await page.mouse.up();
  assert.equal(Math.round((await yard.boundingBox()).x - smaller.x), 40);
  assert.match(await cursorLine(page), /^story/);
  await yard.click();
  assert.equal(await cursorLine(page), 'room yard "Yard"');
});
