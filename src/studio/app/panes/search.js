import { byId, fieldById, fill, make, row } from "../dom.js";
import { goTo } from "../editor/editor.js";
import { showSide } from "../layout.js";
import { changed, project } from "../project.js";
import { debounced } from "../signal.js";
import { counted } from "../words.js";

const mostShown = 200;
const charactersBefore = 12;

/** @param {string} wanted in lower case */
function* matchesOf(wanted) {
  for (const [path, content] of project.files) {
    if (typeof content !== "string" || path.endsWith(".transcript")) continue;
    for (const [line, text] of content.split("\n").entries()) {
      const character = text.toLowerCase().indexOf(wanted);
      if (character >= 0) yield { path, text, start: { line, character } };
    }
  }
}

function search() {
  const wanted = fieldById("search").value.toLowerCase();
  byId("contents").hidden = wanted !== "";
  byId("matches").hidden = wanted === "";
  if (!wanted) return;
  const matches = [...matchesOf(wanted)];
  const entries = matches.slice(0, mostShown).map(({ path, text, start }) => {
    const cut = Math.max(0, start.character - charactersBefore);
    const excerpt = (text.slice(0, cut).trim() ? "…" : "") + text.slice(cut, cut + 80).trim();
    return row(excerpt, `${path}:${start.line + 1}`, () => goTo({ path, range: { start, end: start } }));
  });
  const count =
    counted(matches.length, "line") +
    (matches.length > mostShown ? `; these are the first ${mostShown}` : "");
  fill("matches", [make("p", { role: "status" }, count), ...entries]);
}

export function focusSearch() {
  showSide();
  fieldById("search").select();
  byId("search").focus();
}

export function startSearch() {
  byId("search").addEventListener("input", search);
  changed.listen(debounced(300, search));
}
