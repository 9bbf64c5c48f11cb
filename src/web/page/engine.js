import { unicodeFunctions } from "./unicode.js";
/** @import { ModuleExports, PageFunctions } from "./types.js" */

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** @param {string} base64 */
export function bytesOf(base64) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64);
  const binary = atob(base64);
  return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
function inflated(bytes) {
  const { readable, writable } = new DecompressionStream("deflate");
  const writer = writable.getWriter();
  writer.write(bytes);
  writer.close();
  return new Response(readable, { headers: { "Content-Type": "application/wasm" } });
}

/** @param {string} base64 */
export const compileModule = (base64) => WebAssembly.compileStreaming(inflated(bytesOf(base64)));

/**
 * @param {WebAssembly.Module} module
 * @param {PageFunctions} functions that it may ask for, beside those for Unicode
 */
export async function startEngine(module, functions) {
  /** @type {PageFunctions} */
  const pageFunctions = { ...unicodeFunctions, ...functions };
  let pending = new Uint8Array();
  // The buffer is another one each time that the memory has grown.
  const memory = (/** @type {number} */ at, /** @type {number} */ size) =>
    new Uint8Array(wasm.memory.buffer, at >>> 0, size);

  // ../bridge/browser.cpp explains the first two.
  const page = {
    ask(/** @type {number[]} */ ...spans) {
      try {
        const [name, first, second] = [0, 2, 4].map((at) => decoder.decode(memory(spans[at], spans[at + 1])));
        const answer = pageFunctions[name](first, second);
        if (typeof answer !== "string") return -1;
        pending = encoder.encode(answer);
        return pending.length;
      } catch (error) {
        pending = encoder.encode(error instanceof Error ? error.name : String(error));
        return -2 - pending.length;
      }
    },
    take: (/** @type {number} */ at) => memory(at, pending.length).set(pending),
    now: () => performance.now(),
  };
  // The C library links in calls for files, which only its last words before an abort would use.
  const notSupported = 52;
  const system = new Proxy({}, { get: () => () => notSupported });
  const instance = await WebAssembly.instantiate(module, {
    page,
    wasi_snapshot_preview1: system,
  });
  const wasm = /** @type {ModuleExports} */ (instance.exports);
  wasm._initialize();

  /** @param {(string | Uint8Array)[]} values */
  function pass(...values) {
    values.forEach((value, index) => {
      const bytes = typeof value === "string" ? encoder.encode(value) : value;
      memory(wasm.argument(index, bytes.length), bytes.length).set(bytes);
    });
  }

  return {
    addFile(/** @type {string} */ path, /** @type {string | Uint8Array} */ bytes) {
      pass(path, bytes);
      wasm.addFile();
    },
    /**
     * @param {object} request
     * @param {string | Uint8Array} bytes
     */
    request(request, bytes = "") {
      pass(JSON.stringify(request), bytes);
      const size = wasm.request();
      return JSON.parse(decoder.decode(memory(wasm.answer(), size)));
    },
  };
}
