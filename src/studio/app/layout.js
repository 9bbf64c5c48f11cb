import { byId, expand, onClick } from "./dom.js";
import { Signal } from "./signal.js";

// As in studio.css.
const isRoomy = matchMedia("(width >= 75em)");
const isNarrow = matchMedia("(width < 56em)");

const panes = ["play", "map", "tests", "manual"];
/** The one beside the text. In a narrow window, the text may be in front of it. */
let sidePane = "play";
let isWriting = true;

export const paneShown = /** @type {Signal<string>} */ (new Signal());
/** @param {string} pane */
export const isShown = (pane) => pane === sidePane && !(isNarrow.matches && isWriting);

const selectedTab = () => (isNarrow.matches && isWriting ? "write" : sidePane);

function arrange() {
  document.querySelector("main")?.setAttribute("data-pane", selectedTab());
  for (const pane of panes) byId(pane).hidden = pane !== sidePane;
  for (const pane of ["write", ...panes]) {
    const isSelected = pane === selectedTab();
    Object.assign(byId(`tab-${pane}`), { ariaSelected: String(isSelected), tabIndex: isSelected ? 0 : -1 });
  }
  if (isShown(sidePane)) paneShown.send(sidePane);
}

/** @param {string} pane one of `panes`, or "write" */
export function showPane(pane) {
  isWriting = pane === "write";
  if (!isWriting) sidePane = pane;
  if (!isRoomy.matches) expand("show-side", false);
  arrange();
}

export function showSide() {
  showPane("write");
  expand("show-side", true);
}

/** @param {KeyboardEvent} event */
function moveAmongTabs(event) {
  const tabs = isNarrow.matches ? ["write", ...panes] : panes;
  const step = { ArrowLeft: tabs.length - 1, ArrowRight: 1 }[event.key];
  if (!step) return;
  showPane(tabs[(tabs.indexOf(selectedTab()) + step) % tabs.length]);
  byId(`tab-${selectedTab()}`).focus();
}

export function startLayout() {
  for (const pane of ["write", ...panes]) onClick(`tab-${pane}`, () => showPane(pane));
  byId("tabs").addEventListener("keydown", moveAmongTabs);
  onClick("show-side", () => expand("show-side"));
  onClick("show-findings", () => expand("show-findings"));
  byId("editor").addEventListener("focusin", () => isRoomy.matches || expand("show-side", false));
  isRoomy.addEventListener("change", () => expand("show-side", isRoomy.matches));
  isNarrow.addEventListener("change", arrange);
  expand("show-side", isRoomy.matches);
  arrange();
}
