import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { strToU8, unzipSync, zipSync } from "fflate";
import { faden, folder, write } from "../web/pages.js";
import {
  assertSameAsWritten,
  button,
  command,
  game,
  mendedWell,
  openFiles,
  openStudio,
  pick,
  published,
  sees,
  studioWith,
  well,
} from "./studio.js";

const wordsOf = (svg) => [...svg.toString().matchAll(/<text[^>]*>([^<]*)/g)].map((match) => match[1]).sort();

test("the page, the book and the map are those of the command line", async (t) => {
  const page = await openStudio(t);
  await button(page, /Przeprawa/).click();
  faden(["export", "przeprawa", "--book", "-o", "command-book.html"]);
  assertSameAsWritten(await published(page, "book"), "command-book.html");

  await openFiles(page, {
    "mini.zip": zipSync(
      Object.fromEntries(
        readdirSync("stories")
          .filter((name) => name.startsWith("mini"))
          .map((name) => [`tales/${name}`, readFileSync(`stories/${name}`)]),
      ),
    ),
  });
  faden(["export", "mini", "-o", "command-page.html"]);
  assertSameAsWritten(await published(page, "page"), "command-page.html");
  const source = unzipSync(await published(page, "source"));
  for (const name of ["mini.faden", "mini-foto.png"])
    assert.ok(readFileSync(`stories/${name}`).equals(source[`mini/${name}`]));

  await openFiles(page, { "well.faden": well });
  await sees(page, "#verdict", "1 dead end");
  faden(["map", write("mapped.faden", well), "-o", "command-map.dot"]);
  assert.deepEqual(
    wordsOf(await published(page, "map")),
    wordsOf(execFileSync("dot", ["-Tsvg", join(folder, "command-map.dot")])),
  );
  await button(page, "Publish").click();
  await page.click("#publish-book");
  await sees(page, "#publish-note.error", "well.faden:");
});

const twinePage = `<tw-storydata name="Door &amp; Key" startnode="1" format="Harlowe"><script>window.broken = 1</script>
<tw-passagedata pid="1" name="Hall">A door &amp;mdash; shut. [[Knock-&gt;Inside]]</tw-passagedata>
<tw-passagedata pid="2" name="Inside">Warm at last.</tw-passagedata></tw-storydata>`;

async function assertImported(page, path) {
  await openFiles(page, path);
  const files = Object.entries(unzipSync(await published(page, "source")));
  assert.equal(
    Buffer.from(files.find(([name]) => name.endsWith(".faden"))[1]).toString(),
    faden(["import", resolve(path)]),
  );
}

test("it opens Twine, Scott Adams and a folder, and says what it cannot open", async (t) => {
  const page = await openStudio(t);
  for (const [files, cause] of [
    [{ "notes.txt": "Buy milk." }, "There is no story here"],
    [{ "cut.zip": "PK, and no more than that" }, "cut.zip cannot be unpacked"],
    [{ "cut.html": twinePage.replace("</tw-storydata>", "") }, "the file is cut off"],
  ]) {
    await pick(page, "Files or a zip…", files);
    await sees(page, "#toast", cause);
  }
  await assertImported(page, join(folder, write("door.html", twinePage)));
  await sees(game(page), "#text", "A door — shut.");
  await button(game(page), /Knock/).last().click();
  await sees(game(page), "#text", "Warm at last.");
  await assertImported(page, join(folder, write("door.twee", ":: Start\n[[Out]]\n\n:: Out\nThe end.\n")));
  mkdirSync(join(folder, "tweego"), { recursive: true });
  write("tweego/start.twee", ":: Start\nA fork.\n[[Left]]\n");
  write("tweego/left.tw", ":: Left\nA meadow.\n");
  write("tweego/meadow.png", readFileSync("stories/mini-foto.png"));
  await openFiles(page, join(folder, "tweego"), "A folder…");
  await sees(page, "#files", "meadow.png");
  await sees(game(page), "#text", "A fork.");
  await button(game(page), /Left/).last().click();
  await sees(game(page), "#text", "A meadow.");

  await button(page, "Stories").click();
  await pick(page, "Files or a zip…", {
    "one.twee": ":: Start\nThe first.",
    "two.twee": ":: Start\nThe second.",
  });
  const offer = page.getByRole("combobox", { name: "Story", exact: true });
  await offer.selectOption("one.twee");
  assert.deepEqual(await offer.locator("option").allTextContents(), [
    "one.twee",
    "two.twee",
    "All Twee files as one story",
  ]);
  await button(page, "Open").click();
  await sees(game(page), "#text", "The first.");

  await openFiles(page, "fuzz/seeds/scott/hut.dat");
  await command(page, "inventory");
  await sees(page, "#verdict", /won|winning/);

  mkdirSync(join(folder, "tale/parts"), { recursive: true });
  write("tale/tale.faden", `${mendedWell}include "parts/maze.faden"\n`);
  write("tale/parts/maze.faden", 'map maze "Maze"\n  from "maze.tmj"\n');
  const tiles = Buffer.from(new Uint32Array([1, 0, 1, 1, 0, 1]).buffer);
  const layer = {
    type: "tilelayer",
    name: "walls",
    width: 3,
    height: 2,
    encoding: "base64",
    compression: "zlib",
    data: deflateSync(tiles).toString("base64"),
  };
  write(
    "tale/parts/maze.tmj",
    JSON.stringify({
      type: "map",
      width: 3,
      height: 2,
      tilewidth: 1,
      tileheight: 1,
      layers: [layer, { type: "objectgroup", objects: [{ name: "entry", x: 1.5, y: 0.5 }] }],
    }),
  );
  await openFiles(page, join(folder, "tale"), "A folder…");
  await sees(page, "#files", "parts/maze.tmj");
  await sees(page, "#verdict", "can be won");
});

const corpus = "../shared/twine";
test(
  "published Twine stories are imported as by the command line",
  { skip: !existsSync(corpus) && `${corpus} is absent` },
  async (t) => {
    const page = await openStudio(t);
    for (const name of ["dark-cellar.html", "wunderland.html"])
      await assertImported(page, join(corpus, name));
  },
);

test("a stranger's story stays text, and reaches no other story", async (t) => {
  const page = await studioWith(t, { "secret.faden": mendedWell });
  const markup = "<img src=x class=planted></script><svg class=planted>";
  const story = well.replaceAll(/The Well|Yard|rusty key|A rope ladder/g, markup);
  await openFiles(page, {
    "stranger.zip": zipSync({ "<b class=planted>.faden": strToU8(story), "../outside.txt": strToU8("") }),
  });
  await sees(page, "#findings", markup);
  await sees(game(page), "#text", markup);
  await page.getByRole("tab", { name: "Map" }).click();
  await sees(page, "#drawing", "planted");
  await button(page, "Stories").click();
  await sees(page, "#own-stories", markup);
  assert.equal(await page.locator("#files li").count(), 1);
  for (const frame of page.frames()) assert.equal(await frame.locator(".planted").count(), 0);
  await assert.rejects(
    page.frames()[1].evaluate(() => indexedDB.open("faden studio")),
    /SecurityError/,
  );

  await openFiles(page, { "nosy.faden": `${well}include "secret.faden"\ninclude "../secret.faden"\n` });
  await sees(page, "#findings", /cannot read 'secret.faden'.*outside/s);
});
