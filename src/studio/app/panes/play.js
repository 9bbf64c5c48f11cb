import { compiled, currentCompiled } from "../compiler.js";
import { askText, textField } from "../dialogs/question.js";
import { byId, expand, fieldById, onClick, parts, showNote, toast } from "../dom.js";
import { goTo } from "../editor/editor.js";
import { dataAddress } from "../files.js";
import { showPane } from "../layout.js";
import { ModuleWorker } from "../module_worker.js";
import { changeFiles, opened, project, stem } from "../project.js";
import { Signal, debounced } from "../signal.js";
import { theme, themeChanged } from "../theme.js";
import { objectionToPath } from "./file_list.js";
/** @import { Content, FrameNews, Screen } from "../types.js" */

// The game is shown by the published page's own script, in a frame that can reach nothing of the studio's.

// A hint takes seconds, which the editor should not wait for.
const player = new ModuleWorker();
const frame = /** @type {HTMLIFrameElement} */ (byId("game"));
/** @type {Map<string, Content | undefined>} */
const sentMedia = new Map();
/** Keeps what is told to the frame in order. It begins when the frame has loaded. */
let telling = new Promise((resolve) =>
  frame.addEventListener("load", () => frame.srcdoc && resolve(undefined)),
);

export const placeChanged = /** @type {Signal<string>} */ (new Signal());
export const keyInGame = /** @type {Signal<KeyboardEventInit>} */ (new Signal());

const newSeed = () => crypto.getRandomValues(new Uint16Array(1))[0];

/** @param {FrameNews} news */
async function withMedia(news) {
  const { scene, audio } = news.view ?? {};
  const paths = [
    ...(scene?.layers.map(({ path }) => path) ?? []),
    ...(audio ? [audio.music, ...audio.sounds] : []),
  ];
  for (const path of paths) {
    const content = project.files.get(path);
    if (!path || (sentMedia.has(path) && sentMedia.get(path) === content)) continue;
    sentMedia.set(path, content);
    news.media = { ...news.media, [path]: await dataAddress(content ?? "") };
  }
  return news;
}

/** @param {FrameNews} news */
function tell(news) {
  telling = telling.then(async () => frame.contentWindow?.postMessage(await withMedia(news), "*"));
}

function noteErrors() {
  const hasErrors = Boolean(currentCompiled()?.errors.length);
  const words = frame.hidden
    ? "The game begins when the story has no errors."
    : "The story has errors, so the game goes on as it was.";
  showNote("play-note", hasErrors ? words : "");
}

/**
 * @param {Screen | null} screen
 * @param {FrameNews} news
 */
function show(screen, news = {}) {
  frame.hidden = !screen;
  fieldById("back").disabled = !screen?.canUndo;
  fieldById("record").disabled = !screen;
  byId("variables").textContent = screen?.state ?? "";
  byId("why").textContent = screen?.why ?? "";
  noteErrors();
  placeChanged.send(screen?.place ?? "");
  if (screen) tell({ ...news, view: screen.view, language: currentCompiled()?.language });
}

/** @param {string[]} moves */
const begin = async (moves) =>
  show(await player.ask("play.begin", { seed: newSeed(), moves }), { isNewGame: true });

/** @param {string[]} moves from the start of a new game */
export async function replay(moves) {
  showPane("play");
  if (currentCompiled()?.errors.length) return toast("Mend the errors first.");
  await begin(moves);
}

export function focusGame() {
  showPane("play");
  frame.focus();
  tell({ takesFocus: true });
}

async function record() {
  let name = `${stem()}-game.transcript`;
  for (let count = 2; project.files.has(name); ++count) name = `${stem()}-game-${count}.transcript`;
  const pathFor = (/** @type {string} */ text) => text.replace(/(\.transcript)?$/, ".transcript");
  const chosen = await askText(
    "Keep this game as a transcript",
    textField("Name", name, (text) => objectionToPath(pathFor(text))),
    "Keep",
  );
  const transcript = chosen && (await player.ask("play.recording", {}));
  if (!transcript) return;
  changeFiles([[pathFor(chosen), transcript]]);
  toast(`Kept as ${pathFor(chosen)}. Transcripts plays it again, and shows what an edit has changed.`);
}

/** @param {MessageEvent} message */
async function hear({ source, data }) {
  if (source !== frame.contentWindow) return;
  if (data.key) keyInGame.send(data.key);
  if (data.input) {
    const takesFocus = ["pick", "press", "line"].includes(data.input.type);
    show(await player.ask("play.input", { input: data.input }, data.bytes), { takesFocus });
  }
  if (data.prose) {
    const line = await player.ask("play.source", {}, data.prose);
    if (line) goTo(line);
    else toast("These words are not in the story: they are faden's own, or have been edited since.");
  }
}

export async function startPlay() {
  const reloadSoon = debounced(400, async () => {
    if (currentCompiled()?.errors.length === 0) show(await player.ask("play.reload", { seed: newSeed() }));
  });
  opened.listen(() => begin([]));
  compiled.listen(noteErrors);
  compiled.listen(reloadSoon);
  themeChanged.listen(() => tell({ theme: theme() }));
  tell({ theme: theme() });
  addEventListener("message", hear);
  onClick("restart", () => replay([]));
  onClick("back", async () => show(await player.ask("play.undo", {})));
  onClick("record", record);
  onClick("show-state", () => expand("show-state"));
  byId("author-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const line = fieldById("author-line").value;
    fieldById("author-line").value = "";
    show(await player.ask("play.input", { input: { type: "line" } }, line));
  });
  frame.srcdoc = await player.ask("frame", { css: parts.frameStyle }, parts.frame);
}
