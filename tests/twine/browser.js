// Plays Twine stories in the real story formats. Each line of input is a request, and gets one line in reply:
// {"story": {...}} opens one, {"click": LABEL} clicks a link, {"type": TEXT} fills the text field, and
// {"wait": SECONDS} lets them pass. The reply is what the page then shows.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { runInNewContext } from "node:vm";
import { launchChromium } from "../web/chromium.js";

const LINKS = "tw-passage :is(tw-link, .enchantment-link), :is(#passages, #story-caption) :is(a, button)";

function templateOf(file) {
  let source = "";
  runInNewContext(readFileSync(file, "utf8"), {
    window: { storyFormat: (format) => (source = format.source) },
  });
  return source;
}

const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

function pageOf({ file, passages, script = "" }) {
  const body = passages.map(
    ({ name, tags, text }, index) =>
      `<tw-passagedata pid="${index + 1}" name="${escaped(name)}" tags="${tags}">${escaped(text)}</tw-passagedata>`,
  );
  const start = passages.findIndex(({ name }) => name === "Start") + 1;
  const data =
    `<tw-storydata name="Story" ifid="5B0C1E52-7A43-4D6E-9F21-3C8D4A6B7E10" startnode="${start}" options="" hidden>` +
    `<script role="script" id="twine-user-script" type="text/twine-javascript">${script}</script>` +
    `${body.join("")}</tw-storydata>`;
  return templateOf(file)
    .replaceAll("{{STORY_NAME}}", "Story")
    .replace("{{STORY_DATA}}", () => data);
}

// Runs in the page, before its own script. `skipTime` puts the clocks forward, and runs the long timers.
function addTimeSkip() {
  const { setTimeout, clearTimeout, requestAnimationFrame } = window;
  const longTimers = new Map();
  let skipped = 0;
  for (const clock of [Date, performance]) {
    const now = clock.now.bind(clock);
    clock.now = () => now() + skipped;
  }
  Object.assign(window, {
    requestAnimationFrame: (draw) => requestAnimationFrame((time) => draw(time + skipped)),
    setTimeout(run, delay, ...more) {
      const id = setTimeout(run, delay, ...more);
      if (delay > 60_000) longTimers.set(id, run);
      return id;
    },
    clearTimeout(id) {
      clearTimeout(id);
      longTimers.delete(id);
    },
    skipTime(milliseconds) {
      skipped += milliseconds;
      for (const [id, run] of [...longTimers]) {
        window.clearTimeout(id);
        run();
      }
    },
  });
}

// Runs in the page: acts, waits until nothing changes any more, and reads.
async function act([selector, { click, type, wait }]) {
  const isShown = (element) =>
    element.checkVisibility() && !element.closest("tw-sidebar, tw-error, .error-view");
  const links = () => [...document.querySelectorAll(selector)].filter(isShown);
  const field = () => document.querySelector("tw-passage textarea, #passages input");
  const labelOf = (link) => link.textContent.trim().replace(/\s+/g, " ");
  links()
    .find((link) => labelOf(link) === click)
    ?.click();
  if (wait) window.skipTime((wait + 1) * 1000);
  if (type) {
    field().value = type;
    for (const name of ["input", "change"]) field().dispatchEvent(new Event(name, { bubbles: true }));
  }
  const root = () => document.querySelector("tw-passage, #passages .passage");
  const isBusy = () => !root() || document.querySelector("html[data-init], .transition-out, .passage-out");
  for (let calm = 0, seen = "", tries = 0; calm < 3 && tries < 200; ++tries) {
    // Harlowe makes a jump in the next frame, which may be long in coming on a busy machine.
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 25)));
    const now =
      document.body.querySelector("tw-story, #story")?.querySelectorAll("*").length + root()?.textContent;
    calm = now === seen && !isBusy() ? calm + 1 : 0;
    seen = now;
  }
  const errors = [...root().querySelectorAll("tw-error, .error-view")];
  const copy = root().cloneNode(true);
  for (const aside of copy.querySelectorAll("tw-error, .error-view, tw-sidebar")) aside.remove();
  return {
    text: copy.textContent,
    links: links().map(labelOf),
    hasField: field() !== null,
    errors: errors.map((error) => error.textContent.slice(0, 100)),
  };
}

const browser = await launchChromium();
const page = await browser.newPage({ reducedMotion: "reduce", viewport: { width: 400, height: 300 } });
page.setDefaultTimeout(300_000);
let html = "";
page.on("dialog", (dialog) => dialog.dismiss());
// The formats need an origin for their storage. Nothing leaves the browser.
await page.route("**/*", (route) => route.fulfill({ contentType: "text/html; charset=utf-8", body: html }));
await page.addInitScript(() => sessionStorage.clear());
await page.addInitScript(addTimeSkip);
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  if (request.story) {
    html = pageOf(request.story);
    // Under one address the format's script is compiled only once.
    await page.goto("http://story.test/");
    await page.addStyleTag({
      content: "* { animation-duration: 1ms !important; transition: none !important; } html { opacity: 0; }",
    });
  }
  console.log(JSON.stringify(await page.evaluate(act, [LINKS, request])));
}
await browser.close();
