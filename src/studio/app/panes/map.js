import { select } from "d3-selection";
import { zoom, zoomIdentity } from "d3-zoom";
import { compiled, hasCompiled } from "../compiler.js";
import { byId, onClick } from "../dom.js";
import { goTo } from "../editor/editor.js";
import { Graphviz } from "../graphviz.js";
import { isShown, paneShown } from "../layout.js";
import { opened, project } from "../project.js";
import { debounced } from "../signal.js";
import { messageOf } from "../words.js";
import { placeChanged } from "./play.js";
import { currentMap, reported } from "./proof.js";
/** @import { StoryMap } from "../types.js" */

const [zoomStep, panStep] = [1.4, 80];
const graphviz = new Graphviz();
const [area, drawing] = [byId("map-view"), byId("drawing")];
/** @type {import("d3-zoom").ZoomBehavior<HTMLElement, unknown>} */
const camera = zoom();
const seen = select(area);

/** @type {StoryMap["places"]} */
let places = [];
let askedFor = "";
let playersPlace = "";
/** Until the author moves the map, each new one is shown whole. */
let isMoved = false;

function fit() {
  const [width, height] = [drawing.offsetWidth, drawing.offsetHeight];
  if (!width || !height || !area.clientWidth) return;
  const scale = Math.min(area.clientWidth / width, area.clientHeight / height, 1.3);
  const corner = zoomIdentity.translate(
    (area.clientWidth - width * scale) / 2,
    (area.clientHeight - height * scale) / 2,
  );
  camera.transform(seen, corner.scale(scale));
  isMoved = false;
}

/** @param {Element | null} node */
function centre(node) {
  if (!node) return;
  const [inner, outer] = [node, drawing].map((part) => part.getBoundingClientRect());
  const scale = outer.width / drawing.offsetWidth;
  camera.translateTo(
    seen,
    (inner.x + inner.width / 2 - outer.x) / scale,
    (inner.y + inner.height / 2 - outer.y) / scale,
  );
  camera.scaleTo(seen, Math.max(scale, 0.8));
}

/** @param {EventTarget | null} target */
const placeAt = (target) =>
  target instanceof Element
    ? places[Number(target.closest("[data-place]")?.getAttribute("data-place") ?? -1)]
    : undefined;

function markPlayer() {
  for (const node of drawing.querySelectorAll("[data-place]"))
    node.ariaCurrent = placeAt(node)?.name === playersPlace ? "location" : null;
}

/**
 * Graphviz has escaped the story's words, and titles each node with its name: "p" and the number of its place.
 * @param {string} svg
 * @param {StoryMap["places"]} drawn
 */
function insert(svg, drawn) {
  const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  for (const title of root.querySelectorAll("title")) {
    const index = Number(title.textContent.match(/^p(\d+)$/)?.[1]);
    const node = title.parentElement;
    title.remove();
    if (!drawn[index]?.source) continue;
    for (const [name, value] of Object.entries({
      "data-place": index,
      tabindex: 0,
      role: "link",
    }))
      node?.setAttribute(name, String(value));
  }
  drawing.replaceChildren(root);
}

async function draw() {
  const note = byId("map-note");
  if (!isShown("map") || !hasCompiled(note)) return;
  const { edition } = project;
  try {
    const map = await currentMap();
    if (edition !== project.edition) return;
    if (map.dot !== askedFor) {
      askedFor = map.dot;
      note.textContent = "Drawing…";
      const svg = await graphviz.draw(map.dot);
      if (svg === null) return;
      insert(svg, map.places);
      if (!isMoved) fit();
    }
    places = map.places;
    note.textContent = "";
    markPlayer();
  } catch (error) {
    askedFor = "";
    if (edition === project.edition) note.textContent = messageOf(error);
  }
}

/** @param {Event} event */
function goToPlace({ target }) {
  const source = placeAt(target)?.source;
  if (source) goTo(source);
}

/** @param {KeyboardEvent} event */
function steer(event) {
  if (event.ctrlKey || event.metaKey) return;
  const step = panStep / (drawing.getBoundingClientRect().width / drawing.offsetWidth || 1);
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    ArrowLeft: () => camera.translateBy(seen, step, 0),
    ArrowRight: () => camera.translateBy(seen, -step, 0),
    ArrowUp: () => camera.translateBy(seen, 0, step),
    ArrowDown: () => camera.translateBy(seen, 0, -step),
    "+": () => camera.scaleBy(seen, zoomStep),
    "-": () => camera.scaleBy(seen, 1 / zoomStep),
    Enter: () => goToPlace(event),
  };
  const action = actions[event.key];
  if (action) event.preventDefault();
  action?.();
}

export function startMap() {
  camera
    .scaleExtent([0.01, 4])
    .clickDistance(5)
    .duration(0)
    .on("zoom", ({ transform: { x, y, k } }) => {
      drawing.style.transform = `translate(${x}px, ${y}px) scale(${k})`;
      isMoved = true;
    });
  seen.call(camera);
  area.addEventListener("click", goToPlace);
  area.addEventListener("keydown", steer);
  drawing.addEventListener(
    "focusin",
    ({ target }) => target instanceof Element && target.matches(":focus-visible") && centre(target),
  );
  new ResizeObserver(() => isMoved || fit()).observe(area);
  onClick("zoom-in", () => camera.scaleBy(seen, zoomStep));
  onClick("zoom-out", () => camera.scaleBy(seen, 1 / zoomStep));
  onClick("zoom-fit", fit);
  onClick("zoom-player", () => centre(drawing.querySelector("[aria-current]")));

  opened.listen(() => {
    drawing.replaceChildren();
    [askedFor, isMoved] = ["", false];
  });
  // A small story's check ends before this, and its map is drawn only once.
  compiled.listen(debounced(1000, draw));
  reported.listen(draw);
  paneShown.listen(draw);
  placeChanged.listen((name) => {
    playersPlace = name;
    markPlayer();
  });
}
