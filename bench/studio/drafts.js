// drafts.js STUDIO STORY… checks each story in the studio, and with `faden check` on one core. The seconds are
// those of the processor, and for the studio of all the browser's renderers.
import { spawnSync } from "node:child_process";
import { basename } from "node:path";
import { launchChromium } from "../../tests/web/chromium.js";
import { openStory, openStudio } from "./driver.js";

const [file, ...stories] = process.argv.slice(2);
const browser = await launchChromium();
const system = await browser.newBrowserCDPSession();

async function rendererSeconds() {
  const { processInfo } = await system.send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { type, cpuTime }) => sum + (type === "renderer" ? cpuTime : 0), 0);
}

/** @param {string} path */
async function inStudio(path) {
  const page = await openStudio(browser, file);
  await openStory(page, path);
  await page.frameLocator("#game").locator("#text p").first().waitFor();
  const before = await rendererSeconds();
  await page.waitForFunction(() => !document.getElementById("verdict")?.textContent.endsWith("…"), null, {
    polling: 250,
  });
  const result = {
    seconds: (await rendererSeconds()) - before,
    verdict: (await page.textContent("#verdict")) ?? "",
  };
  await page.close();
  return result;
}

/** @param {string} path */
function onCommandLine(path) {
  // Its usual 30 s are for two cores.
  const command = ["-qf", "%U %S", "taskset", "-c", "0", "build/faden", "check", "--time", "60", path];
  const { stdout, stderr } = spawnSync("time", command, { encoding: "utf8" });
  const [user, kernel] = stderr.trim().split(/\s/).slice(-2).map(Number);
  const verdicts = stdout
    .split("\n")
    .filter((line) => line.startsWith(`${path}: `) && !/: (note|not complete):/.test(line));
  return { seconds: user + kernel, verdict: verdicts[0].slice(path.length + 2) };
}

/** Which walkthrough is found depends on the time. */
const gistOf = (/** @type {string} */ verdict) =>
  verdict.toLowerCase().replace(/ in \d+ moves?( or fewer)?|, with \d+ of .*? to spare/g, "");

console.log("case\tstudio\tcommand line\tratio\tverdict");
for (const path of stories) {
  const [ours, peers] = [await inStudio(path), onCommandLine(path)];
  const verdict =
    gistOf(ours.verdict) === gistOf(peers.verdict)
      ? `same: ${gistOf(ours.verdict)}`
      : `DIFFERS: ${ours.verdict} | ${peers.verdict}`;
  console.log(
    [
      basename(path),
      ours.seconds.toFixed(1),
      peers.seconds.toFixed(1),
      (peers.seconds / ours.seconds).toFixed(2),
      verdict,
    ].join("\t"),
  );
}
await browser.close();
