import { unicodeFunctions } from "./unicode.js";
/** @import { ModuleExports, Request } from "./types.js" */

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** @type {Record<string, (first: string, second: string) => string | null | void>} */
const pageFunctions = {
  ...unicodeFunctions,
  read: (key) => localStorage.getItem(key),
  write: (key, value) => localStorage.setItem(key, value),
  path: () => location.pathname,
  readTab: (key) => sessionStorage.getItem(key),
  writeTab: (key, value) => sessionStorage.setItem(key, value),
};

/** @param {string} base64 */
function bytesOf(base64) {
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

/**
 * Starts the WebAssembly module.
 * @param {string} base64
 */
export async function startEngine(base64) {
  let pending = new Uint8Array();
  // The buffer is another one each time that the memory has grown.
  const memory = (/** @type {number} */ at, /** @type {number} */ size) =>
    new Uint8Array(wasm.memory.buffer, at >>> 0, size);

  // ../browser.cpp explains these two.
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
  };
  // The C library links in calls for files, which only its last words before an abort would use.
  const notSupported = 52;
  const system = new Proxy({}, { get: () => () => notSupported });
  const { instance } = await WebAssembly.instantiateStreaming(inflated(bytesOf(base64)), {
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
    addFile(/** @type {string} */ path, /** @type {string} */ text) {
      pass(path, text);
      wasm.addFile();
    },
    /**
     * @param {Request} request
     * @param {string | Uint8Array} bytes
     */
    request(request, bytes = "") {
      pass(JSON.stringify(request), bytes);
      const size = wasm.request();
      return JSON.parse(decoder.decode(memory(wasm.answer(), size)));
    },
  };
}
