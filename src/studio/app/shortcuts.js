/**
 * The keys that work everywhere in the studio, the game included.
 * @param {KeyboardEventInit} event
 * @returns {"switch" | "search" | "keep" | "manual" | undefined}
 */
export function shortcutOf({ key = "", ctrlKey, metaKey, shiftKey, altKey }) {
  if (key === "F1") return "manual";
  if (altKey || !(ctrlKey || metaKey)) return undefined;
  if (key === "Enter") return "switch";
  if (key.toLowerCase() === "f" && shiftKey) return "search";
  return key.toLowerCase() === "s" && !shiftKey ? "keep" : undefined;
}
