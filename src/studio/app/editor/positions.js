/** @import { Text } from "@codemirror/state" */
/** @import { Position } from "../types.js" */

/**
 * What lies past an end means that end.
 * @param {Text} text
 * @param {Position} position
 */
export function offsetOf(text, { line, character }) {
  const { from, to } = text.line(Math.min(Math.max(line, 0) + 1, text.lines));
  return Math.min(from + character, to);
}

/**
 * @param {Text} text
 * @param {number} offset
 * @returns {Position}
 */
export function positionOf(text, offset) {
  const line = text.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

/**
 * The line with this number, from 1, without its indentation.
 * @param {Text} text
 * @param {number} number
 */
export function extentOfLine(text, number) {
  const line = text.lineAt(offsetOf(text, { line: number - 1, character: 0 }));
  return { from: line.to - line.text.trimStart().length, to: line.to };
}
