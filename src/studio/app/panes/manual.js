import { byId, fieldById, fill, make } from "../dom.js";
import { coloured } from "../editor/colours.js";
import { focusEditor } from "../editor/editor.js";
import { openNewStory } from "../keeping/keeper.js";
import { paneShown } from "../layout.js";
import { service } from "../module_worker.js";

// ../../bundle.js has put each page of the manual into a template.

const templates = [...document.querySelectorAll("template")];
const text = byId("manual-text");
let shownPage = "";

/** @param {Element} code */
async function presentSource(code) {
  const source = code.textContent;
  code.replaceChildren(...coloured(source));
  const main = "example.faden";
  if ((await service.ask("identify", { name: main }, source)).format !== "faden") return;
  const open = async () =>
    (await openNewStory({ title: "Example", main, files: new Map([[main, source]]) })) && focusEditor();
  code.parentElement?.after(make("button", { onclick: open }, "Open as a new story"));
}

/** @param {string} page */
async function showPage(page, anchor = "") {
  const headings = () => [...text.querySelectorAll("[data-anchor]")];
  if (page !== shownPage) {
    shownPage = fieldById("manual-page").value = page;
    text.replaceChildren(
      templates.find(({ dataset }) => dataset.page === page)?.content.cloneNode(true) ?? "",
    );
    text.scrollTop = 0;
    fill(
      "manual-heading",
      headings().map((heading) =>
        make("option", { value: heading.getAttribute("data-anchor") ?? "" }, heading.textContent),
      ),
    );
    await Promise.all([...text.querySelectorAll("code.language-faden")].map(presentSource));
  }
  if (!anchor) return;
  fieldById("manual-heading").value = anchor;
  const heading = headings().find((other) => other.getAttribute("data-anchor") === anchor);
  if (heading instanceof HTMLElement) text.scrollTop = heading.offsetTop - 12;
}

export function startManual() {
  fill(
    "manual-page",
    templates.map(({ dataset }) => make("option", { value: dataset.page }, dataset.title ?? "")),
  );
  byId("manual-page").addEventListener("change", () => showPage(fieldById("manual-page").value));
  byId("manual-heading").addEventListener("change", () =>
    showPage(shownPage, fieldById("manual-heading").value),
  );
  text.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a")?.getAttribute("href");
    if (!link) return;
    event.preventDefault();
    const [page, anchor] = link.slice(1).split("/");
    text.focus();
    showPage(page, anchor);
  });
  paneShown.listen((pane) => pane === "manual" && !shownPage && showPage("studio"));
}
