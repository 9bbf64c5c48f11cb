import assert from "node:assert/strict";
import { test } from "node:test";
import { click, exported, open, reload, shown, write } from "./pages.js";

const story = `story "Bells"
  start hall
passage hall
  music "air.wav"
  | A rope hangs here.
  choice "A rope" inline
    sound "air.wav"
    | It rings.
`;

function wave() {
  const samples = Buffer.alloc(800, 128);
  const size = (count) => Buffer.from(Uint32Array.of(count).buffer);
  const format = Buffer.from("01000100401f0000401f000001000800", "hex");
  const parts = ["RIFF", size(836), "WAVEfmt ", size(16), format, "data", size(800), samples];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

function listen() {
  const { play } = HTMLMediaElement.prototype;
  window.heard = [];
  HTMLMediaElement.prototype.play = function () {
    return play.call(this).then(() => window.heard.push(this.loop ? "music" : "sound"));
  };
}

test("a link in the prose chooses, sound follows the first input, and the switch is kept", async (t) => {
  write("air.wav", wave());
  const page = await open(t, exported(write("bells.faden", story)), { before: listen });
  assert.deepEqual(await page.evaluate(() => window.heard), []);
  await page.click("#text .link");
  assert.match(await shown(page), /It rings/);
  await page.waitForFunction(() => window.heard.toSorted().join() === "music,sound");
  await page.click("#menu summary");
  await click(page, "Sound");
  await reload(page);
  assert.equal(await page.getAttribute("#sound", "aria-pressed"), "false");
});

test("a sound that is none is refused at its line", () => {
  write("noise.wav", "words");
  assert.throws(
    () => exported(write("noise.faden", story.replaceAll("air", "noise"))),
    /noise.faden:4:9: 'noise.wav' is no Ogg, MP3 or WAV file/,
  );
});
