import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { click, exported, faden, folder, open, program, shown, transcripts, type, write } from "./pages.js";

const bundled = readdirSync("stories");

for (const story of bundled.filter((name) => name.endsWith(".faden")).map((name) => name.slice(0, -6))) {
  test(`the page and the terminal tell ${story} alike`, async (t) => {
    const lines = bundled
      .filter((name) => name.startsWith(`${story}-`) && name.endsWith(".transcript"))
      .flatMap((name) =>
        [...readFileSync(`stories/${name}`, "utf8").matchAll(/^> (.*)/gm)]
          .map((match) => match[1])
          .concat("restart"),
      );
    assert.ok(lines.length > 3);
    const page = await open(t, exported(story), { seed: 7 });
    assert.deepEqual(...(await transcripts(page, story, 7, [...lines, "help", "ÄÖẞ łódź", "undo"])));
  });
}

test("a parser game is won by typing, and only new text is announced", async (t) => {
  const page = await open(t, exported("mini"));
  await type(page, "WESTEN", "nimm foto");
  assert.doesNotMatch(await shown(page, "news"), /Kachelofen|Wanne/);
  assert.match(await shown(page, "news"), /Foto/);
  await type(page, "norden", "osten");
  assert.match(await shown(page), /Du stehst im Garten/);
});

test("exits and items can be tapped on a phone, and items lie over the picture", async (t) => {
  const page = await open(t, exported("mini"), {
    viewport: { width: 360, height: 640 },
    isMobile: true,
    hasTouch: true,
  });
  await click(page, "Westen");
  await page.waitForSelector("#scene img + img");
  const [room, photo] = await page.$$eval("#scene img", (all) =>
    all.map((image) => ({
      ...image.getBoundingClientRect().toJSON(),
      alt: image.alt,
      pixels: image.naturalWidth,
    })),
  );
  assert.match(room.alt, /grüner Ofen/);
  assert.ok(Math.abs(((photo.x - room.x) / room.width) * room.pixels - 620) < 2);
  await click(page, "Foto");
  await click(page, /^nimm/);
  assert.equal(await page.locator("#scene img").count(), 1);
  await page.click("#undo");
  assert.equal(await page.locator("#scene img").count(), 2);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("the first letter that is typed at an ending is kept", async (t) => {
  const page = await open(t, exported("cloak"));
  await type(page, "w", "hang cloak on hook", "e", "s", "read message");
  await page.keyboard.type("undo");
  assert.equal(await page.inputValue("#line"), "undo");
});

test("choices past 9 are taken by number, and what the help names can be typed", async (t) => {
  const doors = Array.from({ length: 12 }, (_, index) => `  choice "Door ${index + 1}" -> hall\n`);
  write(
    "doors.faden",
    `story "D"\n  start hall\npassage hall\n  | Doors.\n${doors.join("").replace(/hall\n$/, "last\n")}passage last\n  | Twelve.\n  choice "Out" -> hall\n`,
  );
  const page = await open(t, exported("doors.faden"));
  await page.keyboard.type("12");
  assert.match(await shown(page), /Twelve/);
  await page.keyboard.type("?save far\n1");
  await click(page, /^Load$/);
  await click(page, "far");
  assert.match(await shown(page), /Twelve/);
});

test("a gamebook is won with the keyboard alone", async (t) => {
  const page = await open(t, exported("przeprawa"));
  for (const key of ["1", "Enter", "p"]) await page.keyboard.press(key);
  assert.match(await shown(page), /Masz 7 szt/);
  assert.match(await shown(page, "status"), /Złoto: 7/);
  for (const key of ["Enter", "Tab", "ArrowDown", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  assert.match(await shown(page), /Stoisz na drugim brzegu/);
});

test("includes, map files and Tweego folders go into the page", async (t) => {
  write("cave.txt", "#####\n#@.>#\n#####\n");
  write("more.faden", "\ufeffending out win\r\n  | Daylight.\r\n");
  write(
    "cave.faden",
    'story "C"\n  start cave\ninclude "more.faden"\nmap cave "Cave"\n  from "cave.txt"\n  tile "@" entry\n  tile ">" -> out\n',
  );
  const cave = await open(t, exported("cave.faden"));
  assert.ok(await cave.isVisible("#board"));
  for (const key of ["ArrowRight", "ArrowRight"]) await cave.keyboard.press(key);
  assert.match(await shown(cave), /Daylight/);

  mkdirSync(join(folder, "tale"));
  write("tale/start.twee", ":: StoryTitle\nTale\n\n:: Start\n<<= setup.greeting>> [[The Far Side!]]\n");
  write("tale/far.tw", ":: The Far Side!\nOver. [[Start]]\n");
  write("tale/code.js", 'setup.greeting = "Hello.";');
  faden(["play", "tale"], ["1", "save ./tale.json"]);
  const tale = await open(t, exported("tale"));
  assert.match(await shown(tale), /Hello/);
  await tale.setInputFiles("#file", join(folder, "tale.json"));
  await tale.waitForSelector("#text >> text=Over.");
});

test("a story's markup stays text, and a style sheet applies", async (t) => {
  const markup = "</script><!--<img src=x onerror=alert(1)>&amp;";
  write(
    "markup.faden",
    `story "${markup}"\n  start a\npassage a\n  | ${markup} *so*\n  choice "${markup}" -> a\n`,
  );
  write("own.css", 'html { --ink: rgb(1, 2, 3) !important } p::after { content: "</style>" }');
  const page = await open(t, exported("markup.faden", "--css", "own.css"));
  assert.equal(await page.title(), markup);
  assert.equal(await shown(page), `${markup} so`);
  assert.equal(await shown(page, "entries"), `1${markup}`);
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.$eval("#text em", (node) => getComputedStyle(node).color), "rgb(1, 2, 3)");
});

test("a page without pictures is under 2.2 MB, and the same each time", () => {
  const first = readFileSync(exported("lighthouse"));
  assert.ok(first.equals(readFileSync(exported("lighthouse"))));
  assert.ok(statSync(exported("thread")).size < 2.2e6);
});

test("a missing picture, or a missing module, is named", () => {
  write("blind.faden", 'story "B"\n  start a\nroom a\n  picture "gone.png"\n');
  assert.throws(() => exported("blind.faden"), /blind.faden:4:.*gone.png/);
  copyFileSync(program, join(folder, "faden"));
  const alone = () =>
    execFileSync("./faden", ["export", "mini", "-o", "x.html"], { cwd: folder, stdio: "pipe" });
  assert.throws(alone, /install clang-19/);
});

const scottGame = "../shared/scott/adv01.dat";
test(
  "a Scott Adams game goes into the page",
  { skip: !existsSync(scottGame) && "the test data in ../shared is absent" },
  async (t) => {
    copyFileSync(scottGame, join(folder, "adv01.dat"));
    const page = await open(t, exported("adv01.dat"));
    assert.deepEqual(...(await transcripts(page, "adv01.dat", 1, ["e", "e", "get axe", "inventory"])));
  },
);
