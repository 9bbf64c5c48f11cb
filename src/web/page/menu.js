import { switchSound } from "./audio.js";
import { keyboard } from "./controls.js";
import { byId, label, setText } from "./dom.js";
import { download } from "./download.js";
import { isRepeated } from "./pointer.js";
/** @import { Send } from "./types.js" */

// As `max_save_bytes` in the engine.
const largestSave = 64 * 2 ** 20;

const themeKey = "faden/theme";

export function restoreTheme() {
  try {
    const theme = localStorage.getItem(themeKey);
    if (theme) document.documentElement.dataset.theme = theme;
  } catch {
    // Forbidden storage has kept nothing.
  }
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme
    ? dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  try {
    localStorage.setItem(themeKey, dataset.theme);
  } catch {
    // It then holds until the page is left.
  }
}

/**
 * The buttons in the page's header.
 * @param {Send} send
 * @param {(what: "save" | "transcript") => string} read
 * @param {() => void} resume gives the focus back to the game
 */
export function listenToMenu(send, read, resume) {
  const menu = /** @type {HTMLDetailsElement} */ (byId("menu"));
  const chooser = /** @type {HTMLInputElement} */ (byId("file"));
  /** @type {Record<string, (click: MouseEvent) => void>} */
  const actions = {
    pause: (click) =>
      send({ type: "press", key: "Escape", pad: keyboard, held: false, repeats: isRepeated(click) }),
    undo: () => send({ type: "undo" }),
    restart: () => send({ type: "restart" }),
    advise: () => send({ type: "hint" }),
    download: () => download(`${document.title}.json`, read("save")),
    transcript: () => download(`${document.title}.txt`, read("transcript")),
    upload: () => chooser.click(),
    sound: switchSound,
    theme: switchTheme,
  };
  for (const [id, action] of Object.entries(actions)) {
    byId(id).addEventListener("click", (click) => {
      menu.open = false;
      action(click);
      if (id !== "undo") resume();
    });
  }
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files ?? [];
    if (!file) return;
    if (file.size > largestSave) setText("notice", label("too_large", file.name));
    else send({ type: "load", name: file.name.toWellFormed() }, new Uint8Array(await file.arrayBuffer()));
    chooser.value = "";
  });
  menu.addEventListener("keydown", ({ key }) => key === "Escape" && (menu.open = false));
  byId("reading").addEventListener("pointerdown", () => (menu.open = false));
}
