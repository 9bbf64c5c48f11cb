import { parse } from "parse5";
/** @import { DefaultTreeAdapterTypes as Tree } from "parse5" */

/**
 * @param {Tree.ChildNode} node
 * @returns {object}
 */
function plain(node) {
  const start = {
    line: node.sourceCodeLocation?.startLine ?? 0,
    column: node.sourceCodeLocation?.startCol ?? 0,
  };
  if (!("tagName" in node)) return "value" in node ? { ...start, text: node.value } : start;
  return {
    ...start,
    tag: node.tagName,
    attributes: node.attrs,
    isClosed: Boolean(node.sourceCodeLocation?.endTag),
    children: node.childNodes.map(plain),
  };
}

/**
 * The page's root element, as ../../ports/gumbo.cpp reads it. Nothing in the page is run or loaded.
 * @param {string} html
 */
export function htmlTree(html) {
  const page = parse(html, { sourceCodeLocationInfo: true, scriptingEnabled: false });
  return page.childNodes.filter((node) => "tagName" in node).map(plain)[0];
}
