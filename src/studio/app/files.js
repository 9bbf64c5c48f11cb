/** @import { Content } from "./types.js" */

export const isPicture = (/** @type {string} */ path) => /\.(png|jpe?g|bmp)$/i.test(path);
export const isSound = (/** @type {string} */ path) => /\.(ogg|mp3|wav)$/i.test(path);

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {Content}
 */
export function contentOf(bytes) {
  try {
    return bytes.includes(0) ? bytes : new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return bytes;
  }
}

/**
 * A browser tells a picture or a sound by its bytes. With this type it never takes them for a document.
 * @param {Content} content
 * @returns {Promise<string>}
 */
export function dataAddress(content) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([content], { type: "application/octet-stream" }));
  });
}

/**
 * Whether it stays inside the story's folder, also when a zip of that is unpacked.
 * @param {string} path
 */
export const isPlainPath = (path) =>
  path.split("/").every((part) => /^[^.\\:\p{Cc}][^\\:\p{Cc}]*$/u.test(part));

/** @param {string} title */
export function fileStemFor(title) {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu);
  return words ? words.join("-") : "story";
}

/**
 * Lets the author pick files.
 * @param {boolean} isFolder
 * @returns {Promise<File[]>}
 */
export function pickFiles(isFolder) {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    webkitdirectory: isFolder,
  });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}
