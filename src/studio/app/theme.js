import { onClick } from "./dom.js";
import { Signal } from "./signal.js";

const key = "faden studio/theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
/** @type {string | null} */
let chosen = null;

export const themeChanged = /** @type {Signal} */ (new Signal());
export const theme = () => chosen ?? (systemIsDark.matches ? "dark" : "light");

function apply() {
  document.documentElement.dataset.theme = theme();
  themeChanged.send();
}

export function startTheme() {
  try {
    chosen = localStorage.getItem(key);
  } catch {
    // Forbidden storage has kept nothing.
  }
  apply();
  systemIsDark.addEventListener("change", apply);
  onClick("theme", () => {
    chosen = theme() === "dark" ? "light" : "dark";
    apply();
    try {
      localStorage.setItem(key, chosen);
    } catch {
      // It then holds until the page is left.
    }
  });
}
