import { compiled } from "../compiler.js";
import { fill, make, row } from "../dom.js";
import { goTo } from "../editor/editor.js";
/** @import { Compiled } from "../types.js" */

export function startOutline() {
  /** @type {Compiled["outline"]} */
  let sections = [];
  let listed = "";
  compiled.listen(({ outline }) => {
    sections = outline;
    // Most edits only move the lines, which an entry looks up when it is picked.
    const wanted = JSON.stringify(outline.map(({ heading, keyword }) => [heading, keyword]));
    if (wanted === listed) return;
    listed = wanted;
    fill(
      "outline",
      outline.map(({ heading, keyword }, index) =>
        make(
          "li",
          {},
          row(heading, keyword, () => goTo(sections[index])),
        ),
      ),
    );
  });
}
