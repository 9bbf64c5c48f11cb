import { zipSync } from "fflate";
import { download } from "../../../web/page/download.js";
import { byId, dialogById, fieldById, fill, make, onClick } from "../dom.js";
import { Graphviz } from "../graphviz.js";
import { service } from "../module_worker.js";
import { currentMap, verdictShown } from "../panes/proof.js";
import { project, stem } from "../project.js";
import { messageOf } from "../words.js";

const graphviz = new Graphviz();

/** @returns {[string, BlobPart]} */
function source() {
  const bytes = [...project.files].map(([path, content]) => [
    `${stem()}/${path}`,
    typeof content === "string" ? new TextEncoder().encode(content) : content,
  ]);
  return [`${stem()}.zip`, new Uint8Array(zipSync(Object.fromEntries(bytes)))];
}

function css() {
  const sheet = project.files.get(fieldById("publish-css").value);
  return typeof sheet === "string" ? sheet : "";
}

/** @type {Record<string, () => Promise<[string, BlobPart | null]>>} */
const products = {
  async page() {
    const [engine, hints] = ["web-module", "hints-module"].map((id) => byId(id).textContent);
    return [`${stem()}.html`, await service.ask("page", { css: css(), engine, hints })];
  },
  book: async () => [`${stem()}-book.html`, await service.ask("book", { css: css() })],
  map: async () => [`${stem()}-map.svg`, await graphviz.draw((await currentMap()).dot)],
  source: async () => source(),
};

/** @param {string} product */
async function publish(product) {
  const note = byId("publish-note");
  Object.assign(note, { textContent: "Writing…", className: "dim" });
  try {
    const [name, content] = await products[product]();
    if (content === null) return;
    download(name, content);
    Object.assign(note, { textContent: `${name} is among your downloads.`, className: "passed" });
  } catch (error) {
    Object.assign(note, { textContent: messageOf(error), className: "error" });
  }
}

function showPublish() {
  const sheets = [...project.files.keys()].filter((path) => path.endsWith(".css"));
  const chosen = fieldById("publish-css").value;
  const options = sheets.map((path) => make("option", { value: path, selected: path === chosen }, path));
  fill("publish-css", [make("option", { value: "" }, "None"), ...options]);
  byId("publish-style").hidden = sheets.length === 0;
  byId("publish-note").textContent = "";
  dialogById("publish").showModal();
}

export function startPublishDialog() {
  onClick("show-publish", showPublish);
  onClick("rescue", () => download(...source()));
  for (const product of Object.keys(products)) onClick(`publish-${product}`, () => publish(product));
  verdictShown.listen((verdict) => (byId("publish-verdict").textContent = verdict));
}
