import assert from "node:assert/strict";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { faden, write } from "../web/pages.js";
import {
  button,
  command,
  game,
  mendedWell,
  published,
  putCursor,
  replaceText,
  sees,
  studioWith,
  tab,
} from "./studio.js";

test("the game goes on after an edit, shows its variables, steps back and leads to its source", async (t) => {
  const page = await studioWith(t, { "well.faden": mendedWell });
  await command(page, "take key");
  await command(page, "down");
  await button(page, "Variables").click();
  await sees(page, "#variables", /player in shaft.*key carried/s);

  await putCursor(page, "An iron gate bars");
  await page.keyboard.insertText(" Water drips.");
  await sees(game(page), "#text", "bars a tunnel. Water drips.");
  await page.keyboard.insertText("\n  nonsense");
  await sees(page, "#play-note", "goes on as it was");
  await command(page, "up");
  await sees(page, "#variables", /player in yard.*key carried/s);
  await button(page, "Step back").click();
  await sees(page, "#variables", "player in shaft");

  await page.fill("#author-line", "@set climbs = 2");
  await page.keyboard.press("Enter");
  await sees(page, "#variables", "climbs = 2");
  await game(page).locator(".prose", { hasText: "A rope ladder" }).first().locator(".source").click();
  await sees(page, ".cm-activeLine", "| A rope ladder");
  await command(page, "hint");
  await sees(game(page), "#text p:nth-last-child(-n+2)", "gate");
});

test("a game is kept as a transcript that faden test accepts, and an edit shows in it", async (t) => {
  const page = await studioWith(t, { "well.faden": mendedWell });
  await command(page, "take key");
  await command(page, "drop key");
  await button(page, "Step back").click();
  await command(page, "down");
  await button(page, "Keep as transcript").click();
  await page.keyboard.press("Enter");
  await tab(page, "Transcripts");
  await sees(page, "#results", /well-game.transcript matches.*The tunnel comes out/s);
  const transcript = Buffer.from(
    unzipSync(await published(page, "source"))["well/well-game.transcript"],
  ).toString();
  assert.deepEqual(transcript.match(/^> .*/gm), ["> take key", "> down"]);
  assert.match(
    faden(["test", write("kept.faden", mendedWell), write("kept.transcript", transcript)]),
    /: ok/,
  );

  await replaceText(page, mendedWell.replace("bars a tunnel", "bars the way"));
  await sees(page, "#results", /- An iron gate bars a tunnel.*\+ An iron gate bars the way/s);
  await button(page, "Accept 1 new answer").click();
  await sees(page, "#tests-note", "1 of 1 match");
});
