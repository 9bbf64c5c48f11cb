import { listenForSound, playAudio } from "./audio.js";
import { canvas, drawBoard, roomForRace } from "./board.js";
import { lineField, listenToControls, restoreFocus } from "./controls.js";
import { byId, data, label, setText, translatePage } from "./dom.js";
import { compileModule, startEngine } from "./engine.js";
import { listenToGamepads } from "./gamepads.js";
import { seekHints, withThinking } from "./hints.js";
import { listenToMenu, restoreTheme } from "./menu.js";
import { drawOpening, listenForEarlyChoice } from "./opening.js";
import { listenToPointer } from "./pointer.js";
import { drawView } from "./view.js";
/** @import { PageFunctions, Send, View } from "./types.js" */

const ticksASecond = 60;

/** @type {PageFunctions} */
const storageFunctions = {
  read: (key) => localStorage.getItem(key),
  write: (key, value) => localStorage.setItem(key, value),
  path: () => location.pathname,
  readTab: (key) => sessionStorage.getItem(key),
  writeTab: (key, value) => sessionStorage.setItem(key, value),
};

function chosenSeed() {
  const given = new URLSearchParams(location.search).get("seed");
  return given && /^\d+$/.test(given) ? given : String(crypto.getRandomValues(new Uint32Array(1))[0]);
}

/**
 * Turns real time into the shell's ticks while the view asks for them. After a stall the game does not catch up.
 * @param {Send} send
 * @param {() => View} current
 * @returns {() => void} starts it, unless it runs
 */
function metronome(send, current) {
  /** @type {number | undefined} */
  let sent;
  function beat(/** @type {number} */ milliseconds) {
    const due = Math.floor((milliseconds * ticksASecond) / 1000);
    if (sent !== undefined && due > sent)
      send({ type: "tick", count: Math.min(due - sent, ticksASecond / 4) });
    sent = current().ticking ? due : undefined;
    if (sent !== undefined) requestAnimationFrame(beat);
  }
  return () => {
    if (sent === undefined && current().ticking) beat(performance.now());
  };
}

async function play() {
  const opening = drawOpening();
  const takeEarlyChoice = listenForEarlyChoice();
  const engine = await startEngine(await compileModule(byId("engine").textContent), storageFunctions);
  for (const [path, text] of Object.entries(data.story?.files ?? {})) engine.addFile(path, text);
  const story = data.story && { ...data.story, files: undefined };
  const first = engine.request({
    type: "begin",
    game: data.game,
    seed: chosenSeed(),
    locale: document.documentElement.lang,
    story,
  });
  if (first.error) throw new Error(first.error);

  /** @type {View} */
  let view = first;
  const current = () => view;
  /** @type {Send} */
  const send = (request, bytes) => {
    const before = view;
    view = withThinking(engine.request(request, bytes));
    drawView(view, before);
    seekHint();
    playAudio(view);
    if (view.typed) lineField.value += view.typed;
    keepTime();
  };
  const seekHint = seekHints(send, current, () => engine.request({ type: "game" }));
  const keepTime = metronome(send, current);
  drawView(view, opening);
  byId("app").ariaBusy = null;
  const early = takeEarlyChoice();
  // A kept game may have gone on elsewhere after all.
  if (early && view.entries.length > 0 && JSON.stringify(view.entries) === JSON.stringify(opening?.entries))
    send(early);
  restoreFocus(view);

  listenToControls(send, current);
  listenToPointer(send, current);
  addEventListener("storage", () => send({ type: "storage" }));
  listenToGamepads(send, current);
  listenForSound(current);
  listenToMenu(
    send,
    (type) => engine.request({ type }),
    () => restoreFocus(view),
  );
  new ResizeObserver(() => {
    if (view.board?.fine) send({ type: "resize", ...roomForRace() });
    else drawBoard(view);
  }).observe(canvas);
}

restoreTheme();
translatePage();
addEventListener("error", ({ error }) => error && setText("notice", label("failed", String(error))));
play().catch(reportError);
