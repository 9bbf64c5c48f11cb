// first_text.js FOLDER times faden.html there beside pages that it makes of book.ink.
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../../tests/web/chromium.js";

const folder = process.argv[2];
const rounds = 15;
const inkjs = new URL("../play/node_modules/inkjs/dist/", import.meta.url);
const source = readFileSync(join(folder, "book.ink"), "utf8");

/**
 * The least that shows a story: no style, saves or controls.
 * @param {string} name
 * @param {string} library
 * @param {string} story the script that makes it
 */
function writeInkPage(name, library, story) {
  writeFileSync(
    join(folder, name),
    `<!doctype html><meta charset="utf-8"><div id="text"></div>
<script>${readFileSync(new URL(library, inkjs), "utf8")}</script>
<script>
const story = ${story};
const add = (tag, textContent) => text.append(Object.assign(document.createElement(tag), { textContent }));
while (story.canContinue) add("p", story.Continue());
for (const choice of story.currentChoices) add("button", choice.text);
</script>`,
  );
}

// Runs in the page: from the start of the navigation until the first text, and the first choice, is laid out,
// and until a choice would be answered at once.
function watchForText() {
  const laidOut = (/** @type {string} */ query) =>
    new Promise((resolve) => {
      new MutationObserver(() => {
        if (document.querySelector(query)?.getBoundingClientRect().height) resolve(performance.now());
      }).observe(document, { childList: true, subtree: true, attributes: true });
    });
  Object.assign(window, {
    times: Promise.all([
      laidOut("#text p"),
      laidOut(":is(#text, #entries) button"),
      laidOut("body > #text button, #app:not([aria-busy]) #entries button"),
    ]),
  });
}

const { Compiler } = createRequire(new URL("../play/", import.meta.url))("inkjs/full");
writeInkPage("compiled.html", "ink.js", `new inkjs.Story(${new Compiler(source).Compile().ToJson()})`);
writeInkPage("source.html", "ink-full.js", `new inkjs.Compiler(${JSON.stringify(source)}).Compile()`);

const pages = ["faden.html", "compiled.html", "source.html"];
/** @type {number[][][]} */
const times = pages.map(() => []);
const browser = await launchChromium();
for (let round = 0; round < rounds; ++round) {
  for (const [index, name] of pages.entries()) {
    const page = await browser.newPage(); // in a context of its own, with nothing cached
    await page.addInitScript(watchForText);
    await page.goto(pathToFileURL(join(folder, name)).href);
    times[index].push(await page.evaluate("window.times"));
    await page.close();
  }
}
await browser.close();

const row = (/** @type {string} */ name, /** @type {number} */ ours, /** @type {number} */ peers) =>
  console.log([name, ours.toFixed(0), peers.toFixed(0), (peers / ours).toFixed(2)].join("\t"));
const median = (/** @type {number[]} */ all) => all.sort((a, b) => a - b)[(rounds - 1) / 2];
const [ourSize, peerSize] = pages.map((name) => statSync(join(folder, name)).size / 1000);
console.log("case\tfaden\tinkjs\tratio");
for (const [index, what] of ["text", "choice", "answer"].entries()) {
  const [ours, compiled, fromSource] = times.map((all) => median(all.map((round) => round[index])));
  row(`ms to first ${what}; ink compiled beforehand`, ours, compiled);
  row(`ms to first ${what}; ink compiled in the page`, ours, fromSource);
}
row("kB of page; ink compiled beforehand", ourSize, peerSize);
