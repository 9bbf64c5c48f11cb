import { listenForSound, playAudio, switchSound } from "../../../web/page/audio.js";
import { canvas, drawBoard } from "../../../web/page/board.js";
import { lineField, listenToControls, restoreFocus } from "../../../web/page/controls.js";
import { byId, data, element, translatePage } from "../../../web/page/dom.js";
import { listenToPointer } from "../../../web/page/pointer.js";
import { drawView } from "../../../web/page/view.js";
import { shortcutOf } from "../shortcuts.js";
/** @import { Send, View } from "../../../web/page/types.js" */
/** @import { FrameNews } from "../types.js" */

// The published page's screen, with its engine elsewhere. ../panes/play.js is the other side.

/** @type {View} */
let view;
const current = () => view;
/** @type {Send} */
const send = (input, bytes = "") => parent.postMessage({ input, bytes }, "*");

/** Only those of the newest paragraphs lie in the way of the Tab key. */
function addSourceButtons() {
  [...byId("text").children].forEach((paragraph, index) => {
    if (!paragraph.matches(".prose, .heading")) return;
    const button =
      paragraph.querySelector("button.source") ?? paragraph.appendChild(element("button", "source"));
    Object.assign(button, {
      title: "Go to this line in the source",
      tabIndex: index >= view.fresh ? 0 : -1,
      onclick: () => parent.postMessage({ prose: paragraph.textContent }, "*"),
    });
  });
}

function listen() {
  listenToControls(send, current);
  listenToPointer(send, current);
  byId("sound").addEventListener("click", switchSound);
  new ResizeObserver(() => drawBoard(view)).observe(canvas);
}

/** @param {FrameNews} news */
function present({ theme, language, media, view: next, isNewGame, takesFocus }) {
  if (theme) document.documentElement.dataset.theme = theme;
  if (language && language !== document.documentElement.lang) {
    document.documentElement.lang = language;
    translatePage();
  }
  if (media) {
    Object.assign(data.pictures, media);
    byId("scene").replaceChildren();
  }
  if (next) {
    const before = view;
    view = next;
    if (!before) listen();
    if (!data.sounds && (view.audio.music || view.audio.sounds.length > 0)) {
      data.sounds = data.pictures;
      listenForSound(current);
    }
    drawView(view, isNewGame ? undefined : before);
    byId("app").ariaBusy = null;
    addSourceButtons();
    playAudio(view);
    lineField.value += view.typed ?? "";
  }
  if (takesFocus && view && (!next || document.hasFocus())) restoreFocus(view);
}

data.story = { files: {} }; // The labels then follow its language.
translatePage();
addEventListener("message", (message) => message.source === parent && present(message.data));
addEventListener(
  "keydown",
  (event) => {
    if (!shortcutOf(event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const { key, ctrlKey, metaKey, shiftKey } = event;
    parent.postMessage({ key: { key, ctrlKey, metaKey, shiftKey } }, "*");
  },
  true,
);
