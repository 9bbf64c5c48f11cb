// Exports pages, and opens them from disk in Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { launchChromium } from "./chromium.js";

export const folder = mkdtempSync(join(tmpdir(), "faden-web-"));
export const program = resolve(process.env.FADEN ?? "build/faden");
const browser = await launchChromium();
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export function faden(args, lines = []) {
  const input = lines.map((line) => `${line}\n`).join("");
  return execFileSync(program, args, {
    cwd: folder,
    input,
    encoding: "utf8",
    env: { HOME: folder },
    stdio: "pipe",
  });
}

export function write(name, text) {
  writeFileSync(join(folder, name), text);
  return name;
}

export function exported(story, ...options) {
  faden(["export", story, "-o", `${story}.page.html`, ...options]);
  return join(folder, `${story}.page.html`);
}

export const playable = "#app:not([aria-busy]), #notice:not(:empty)";

/** Fails the test if the page throws, or asks for anything but itself. */
export async function open(test, file, { seed = 1, before, until = playable, ...options } = {}) {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(120_000);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (before) await page.addInitScript(before);
  await page.goto(`${pathToFileURL(file)}?seed=${seed}`);
  await page.waitForSelector(until);
  return page;
}

export async function reload(page) {
  await page.reload();
  await page.waitForSelector(playable);
}

/** For `before`. The test then hands out the frames, so a race takes no real time. */
export function stopTime() {
  let waiting = [];
  let now = 0;
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.passSeconds = (seconds) => {
    for (const end = now + seconds * 1000; now < end;) {
      now += 250;
      const due = waiting;
      waiting = [];
      for (const callback of due) callback(now);
    }
  };
  window.pad = { buttons: [], axes: [0, 0] };
  navigator.getGamepads = () => [window.pad];
}

/** @param {number} seconds */
export const pass = (page, seconds) => page.evaluate((seconds) => window.passSeconds(seconds), seconds);

/**
 * Keeps a key down while it repeats.
 * @param {string} key
 */
export async function hold(page, key) {
  for (let count = 0; count < 6; ++count) await page.keyboard.down(key);
  await page.keyboard.up(key);
}

export async function type(page, ...lines) {
  for (const line of lines) {
    await page.keyboard.insertText(line);
    await page.keyboard.press("Enter");
  }
}

export const click = (page, name) => page.getByRole("button", { name }).click();
export const shown = (page, id = "text") => page.textContent(`#${id}`);

/** What the page and the terminal answer to the lines, paragraph by paragraph. */
export async function transcripts(page, story, seed, lines) {
  const inPage = await page.evaluate((lines) => {
    const texts = (query) => [...document.querySelectorAll(query)].map((node) => node.textContent);
    const answer = () => ["#news .told", "#text .drawing:last-child"].flatMap(texts).join("\n").split(/\n+/);
    const answers = [answer()];
    for (const line of lines) {
      document.getElementById("line").value = line;
      document.getElementById("prompt").requestSubmit();
      if (!line.startsWith("@roll")) answers.push(answer());
    }
    return answers;
  }, lines);
  const objects = faden(["play", story, "--json", "--seed", String(seed)], lines)
    .trim()
    .split("\n");
  // At an ending the shell offers buttons in place of the plain terminal's advice on what to type.
  const advice = ["en", "de", "pl"].map(
    (code) => readFileSync(`languages/${code}.txt`, "utf8").match(/^ending_options = (.*)/m)[1],
  );
  const told = (object) =>
    JSON.parse(object)
      .text.split(/\n+/)
      .filter((line) => !advice.includes(line));
  return [inPage, objects.map(told)];
}
