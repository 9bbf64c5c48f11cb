/** @import { PageData } from "./types.js" */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {PageData} */
export const data = JSON.parse(byId("data").textContent);

/**
 * Strings become text nodes, so a story's words are never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * Leaves text that is there already alone, which a screen reader would otherwise repeat.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** The page's own, or English where it is unknown. */
export function labelLanguage() {
  return document.documentElement.lang in data.labels ? document.documentElement.lang : "en";
}

/**
 * @param {string} key
 * @param {string} value
 */
export function label(key, value = "") {
  return data.labels[labelLanguage()][key].replace("{1}", () => value);
}

export function translatePage() {
  // A story has its own language, and a game takes the player's.
  const players = navigator.language.slice(0, 2);
  if (!data.story && players in data.labels) document.documentElement.lang = players;
  for (const node of document.querySelectorAll("[data-label]"))
    node.textContent = label(node.getAttribute("data-label") ?? "");
  for (const node of document.querySelectorAll("[data-name]"))
    node.ariaLabel = label(node.getAttribute("data-name") ?? "");
  for (const node of document.querySelectorAll("[data-label], #pad"))
    node.setAttribute("lang", labelLanguage());
  byId("line").setAttribute("placeholder", label("command"));
}
