// Writes the studio, and works it in Chromium as an author would.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { faden, folder, open } from "../web/pages.js";

faden(["studio", "-o", "studio.html"]);
export const studioFile = join(folder, "studio.html");

export const well = `story "The Well"
  start yard

var climbs: 0..3 = 0

room yard "Yard"
  | A rope ladder hangs into the well.
  down -> shaft

room shaft "Bottom"
  | An iron gate bars a tunnel.
  north -> outside through gate

item key "rusty key"
  in yard

item gate "iron gate"
  locked with key

ending outside win "Daylight"
  | The tunnel comes out by the river.
`;
export const mendedWell = well.replace("down ->", "down <->");

export const button = (scope, name) => scope.getByRole("button", { name, exact: typeof name === "string" });
export const game = (page) => page.frameLocator("#game");
export const tab = (page, name) => page.getByRole("tab", { name }).click();
/** Waits until the element has this text. */
export const sees = (scope, selector, hasText) => scope.locator(selector, { hasText }).first().waitFor();

export async function openStudio(test, options = {}) {
  const page = await open(test, studioFile, {
    until: "#stories[open]",
    viewport: { width: 1400, height: 900 },
    ...options,
  });
  page.context().setDefaultTimeout(Number(process.env.FADEN_PATIENCE ?? 120) * 1000);
  return page;
}

/** `files` has each one's text or bytes by its name, or is a path. */
export async function pick(page, name, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, name).click()]);
  const payload = ([name, content]) => ({
    name,
    mimeType: "application/octet-stream",
    buffer: Buffer.from(content),
  });
  await chooser.setFiles(typeof files === "string" ? files : Object.entries(files).map(payload));
}

export async function openFiles(page, files, name = "Files or a zip…") {
  if (!(await page.isVisible("#stories"))) await button(page, "Stories").click();
  await pick(page, name, files);
  await page.waitForSelector("#stories", { state: "hidden" });
}

export async function studioWith(test, files, options) {
  const page = await openStudio(test, options);
  await openFiles(page, files);
  return page;
}

/** Of a file short enough to be drawn whole. */
export const editorText = async (page) => (await page.locator(".cm-line").allTextContents()).join("\n");
export const cursorLine = (page) => page.textContent(".cm-activeLine");

/** Puts the cursor so many characters before the end of the line that has this text. */
export async function putCursor(page, text, back = 0) {
  await page.locator(".cm-line", { hasText: text }).first().click();
  await page.keyboard.press("End");
  for (let step = 0; step < back; ++step) await page.keyboard.press("ArrowLeft");
}

export async function replaceText(page, text) {
  await page.focus(".cm-content");
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

export async function command(page, line) {
  await game(page).locator("#line").fill(line);
  await game(page).locator("#line").press("Enter");
  await sees(game(page), "#text .echo", line);
}

export async function downloaded(page, target) {
  const [download] = await Promise.all([page.waitForEvent("download"), target.click()]);
  return readFileSync(await download.path());
}

export async function published(page, product) {
  await button(page, "Publish").click();
  const bytes = await downloaded(page, page.locator(`#publish-${product}`));
  await page.keyboard.press("Escape");
  return bytes;
}

/** The command line ends a file with a comment by which it knows its own. */
export function assertSameAsWritten(bytes, name) {
  const written = readFileSync(join(folder, name), "utf8").replace(/<!-- faden \w+ \w+ -->\n$/, "");
  assert.ok(written === bytes.toString(), `${name} differs`);
}
