// editor.js STUDIO times the start, and typing in `thread` while it is being checked.
import { statSync } from "node:fs";
import { launchChromium } from "../../tests/web/chromium.js";
import { openStory, openStudio } from "./driver.js";

const file = process.argv[2];
const [starts, keys] = [5, 15];

// Runs in the page. A thing is shown when the frame that has it has been drawn.
function watch() {
  /** @returns {Promise<number>} */
  const drawn = () =>
    new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))));
  /** @type {(test: () => unknown) => Promise<number>} */
  const shown = (test) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!test()) return;
        observer.disconnect();
        resolve(drawn());
      });
      observer.observe(document, { childList: true, subtree: true, attributes: true, characterData: true });
    });
  const ready = shown(() => document.querySelector("#stories[open] #examples button, .cm-focused .t-prose"));
  Object.assign(window, { ready });
  addEventListener(
    "keydown",
    ({ timeStamp }) => {
      const line = () => document.querySelector(".cm-activeLine")?.textContent;
      const before = line();
      const since = async (/** @type {() => unknown} */ test) => (await shown(test)) - timeStamp;
      Object.assign(window, {
        key: since(() => line() !== before),
        error: since(() => document.querySelector(".cm-lintRange-error")),
      });
    },
    true,
  );
}

/** @type {(name: string, values: number[], goal: number) => void} */
function row(name, values, goal) {
  values.sort((first, second) => first - second);
  const median = values[values.length >> 1];
  console.log(
    [name, median.toFixed(1), Math.max(...values).toFixed(1), goal, (goal / median).toFixed(2)].join("\t"),
  );
}

const browser = await launchChromium();
console.log("case\tmedian\tworst\tgoal\tratio");
row("MB of file", [statSync(file).size / 1e6], 10);

/** @type {Record<string, number[]>} */
const times = { first: [], later: [], key: [], work: [], error: [] };
for (let round = 0; round < starts; ++round) {
  const page = await openStudio(browser, file, watch);
  times.first.push(await page.evaluate("window.ready"));
  await page.close();
}
row("ms to the choice of stories", times.first, 2000);

const page = await openStudio(browser, file, watch);
await openStory(page, "stories/thread.faden");
await page.getByText("Saved in this browser").waitFor();
for (let round = 0; round < starts; ++round) {
  await page.waitForSelector("#outline li");
  await page.reload();
  times.later.push(await page.evaluate("window.ready"));
}
row("ms to typing in thread, after a reload", times.later, 2000);

await page.locator(".cm-line", { hasText: /^ +start / }).click();
await page.keyboard.press("End");
const session = await page.context().newCDPSession(page);
await session.send("Performance.enable", { timeDomain: "threadTicks" });
async function workedSeconds() {
  const { metrics } = await session.send("Performance.getMetrics");
  return metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN;
}
for (let round = 0; round < keys; ++round) {
  await page.locator("#doing", { hasText: / of \d+ s/ }).waitFor();
  const before = await workedSeconds();
  await page.keyboard.press("x");
  times.key.push(await page.evaluate("window.key"));
  times.work.push(((await workedSeconds()) - before) * 1000);
  times.error.push(await page.evaluate("window.error"));
  await page.keyboard.press("Backspace");
}
row("ms to a key, while the checker runs", times.key, 50);
row("ms of the main thread's CPU until then", times.work, 50);
row("ms to an error, while the checker runs", times.error, 300);
await browser.close();
