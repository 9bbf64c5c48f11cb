import { canvas, drawBoard } from "./board.js";
import { byId, data, element, label, setText } from "./dom.js";
/** @import { Entry, Scene, Text, View } from "./types.js" */

/** @type {WeakMap<Node, string>} */
const drawnFrom = new WeakMap();

/**
 * Makes the parent's children show the values, and keeps those at its start that do so already.
 * @template Value
 * @param {string} id
 * @param {Value[]} values
 * @param {(value: Value) => HTMLElement} draw
 */
function drawList(id, values, draw) {
  const parent = byId(id);
  const sources = values.map((value) => JSON.stringify(value));
  let kept = 0;
  for (
    let child = parent.firstChild;
    child && drawnFrom.get(child) === sources[kept];
    child = child.nextSibling
  )
    ++kept;
  for (const stale of [...parent.children].slice(kept)) stale.remove();
  for (let index = kept; index < values.length; ++index)
    drawnFrom.set(parent.appendChild(draw(values[index])), sources[index]);
}

/** @param {Text} text */
function drawText({ kind, runs }) {
  const pieces = runs.map(({ text, italic, bold, entry }) => {
    const slanted = italic ? element("em", "", text) : text;
    const piece = bold ? element("strong", "", slanted) : slanted;
    if (entry === undefined) return piece;
    const link = element("button", "link", piece);
    link.dataset.id = String(entry);
    return link;
  });
  if (kind === "drawing") return element("pre", kind, ...pieces);
  return Object.assign(element(kind === "heading" ? "h2" : "p", kind, ...pieces), { dir: "auto" });
}

/** @param {Entry} entry */
function drawEntry({ id, label: words, key, value, hue }) {
  const button = element("button", hue, element("span", "", words));
  button.dataset.id = String(id);
  button.dir = "auto";
  if (key) {
    button.prepend(Object.assign(element("kbd", "", key), { ariaHidden: "true", dir: "ltr" }));
    button.ariaKeyShortcuts = key;
  }
  if (value) button.append(element("span", "value", value));
  return button;
}

/**
 * An item's place and size are in pixels of the picture under it, so they are set once both are decoded.
 * @param {Scene} scene
 */
function drawScene({ layers, alt }) {
  const images = layers.map(({ path }, index) =>
    Object.assign(element("img", ""), {
      src: data.pictures[path],
      alt: index === 0 ? alt : "",
      hidden: index > 0,
    }),
  );
  const [ground] = images;
  const percent = (/** @type {number} */ part, /** @type {number} */ whole) => `${(100 * part) / whole}%`;
  Promise.allSettled(images.map((image) => image.decode())).then(() => {
    if (ground.isConnected)
      byId("scene").style.setProperty("--ratio", String(ground.naturalWidth / ground.naturalHeight || 2));
    for (let index = 1; index < images.length; ++index) {
      images[index].hidden = false;
      Object.assign(images[index].style, {
        left: percent(layers[index].at.x, ground.naturalWidth),
        top: percent(layers[index].at.y, ground.naturalHeight),
        width: percent(images[index].naturalWidth, ground.naturalWidth),
      });
    }
  });
  return element("div", "", ...images);
}

/**
 * Scrolls to what is new, and has a screen reader say that alone.
 * @param {View} view
 * @param {View | undefined} before
 */
function presentNews(view, before) {
  const spoken = (/** @type {Text} */ { runs }) => runs.map(({ text }) => text).join("");
  const told = view.text.slice(view.fresh).filter(({ kind }) => kind !== "echo" && kind !== "drawing");
  const news = told.map((text) => element("p", "told", spoken(text)));
  if (view.scene && view.scene.alt !== before?.scene?.alt) news.push(element("p", "", view.scene.alt));
  if (view.layout === "story" && view.status !== before?.status) news.push(element("p", "", view.status));
  byId("news").replaceChildren(...news);

  const first = byId("text").children[view.fresh];
  const margin = 24;
  if (first instanceof HTMLElement)
    byId("scroller").scrollTop = view.fresh === 0 ? 0 : first.offsetTop - margin;
}

/**
 * @param {View} view
 * @param {View | undefined} before
 */
export function drawView(view, before) {
  const app = byId("app");
  app.hidden = false;
  for (const layout of ["menu", "story", "game"]) app.classList.toggle(layout, view.layout === layout);
  app.classList.toggle("result", view.isResult);
  setText("title", view.title);
  setText("status", view.status);
  setText("banner", view.banner);
  // The hints for stories speak of a terminal's keys.
  setText("hint", view.layout === "game" ? view.hint : "");
  const storage = view.storageError && label("not_stored", view.storageError);
  setText("notice", [view.notice, storage].filter(Boolean).join("\n"));

  drawList("scene", view.scene ? [view.scene] : [], drawScene);
  drawList("badges", view.badges, ({ hue, text, chosen }) =>
    element("li", chosen ? `${hue} chosen` : hue, text),
  );
  drawList("text", view.text, drawText);
  drawList("entries", view.entries, drawEntry);
  drawList("buttons", view.buttons, drawEntry);
  if (JSON.stringify(view.buttons) !== JSON.stringify(before?.buttons)) byId("buttons").scrollTop = 0;
  for (const button of app.querySelectorAll("button[data-id]")) {
    button.classList.toggle("selected", button.getAttribute("data-id") === String(view.selected));
  }
  byId("prompt").hidden = !view.prompt;
  byId("stage").hidden = !view.scene && !view.board;
  byId("pad").hidden = !view.board;
  canvas.hidden = !view.board;
  drawBoard(view);

  const isRetold = view.layout === "game" && JSON.stringify(view.text) !== JSON.stringify(before?.text);
  if (view.revision !== before?.revision || isRetold) presentNews(view, before);
}
