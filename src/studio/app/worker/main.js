import { decompressSync } from "fflate";
import { bytesOf, startEngine } from "../../../web/page/engine.js";
import { htmlTree } from "./html_tree.js";
/** @import { PageFunctions } from "../../../web/page/types.js" */

// The other side of ../module_worker.js.

/** @type {PageFunctions} */
const functions = {
  announce: (news) => postMessage({ news: JSON.parse(news) }),
  parseHtml: (html) => JSON.stringify(htmlTree(html)),
  countGraphemes: (text) => String([...new Intl.Segmenter().segment(text)].length),
  inflate(base64, size) {
    const bytes = decompressSync(bytesOf(base64), { out: new Uint8Array(Number(size)) });
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  },
};

/** @type {ReturnType<typeof startEngine>} */
let started;
/** @type {unknown} */
let compiled;

addEventListener("message", async ({ data: { module, update, request, bytes } }) => {
  if (module) {
    started = startEngine(module, functions);
    return;
  }
  try {
    const engine = await started;
    if (update) {
      for (const [path, content] of update.files) engine.addFile(path, content);
      compiled = engine.request({ type: "compile", main: update.main, paths: update.paths });
    }
    postMessage({ answer: request.type === "compiled" ? compiled : engine.request(request, bytes) });
  } catch (error) {
    postMessage({ crash: String(error) });
  }
});
