// Touches a page as a phone's screen does.

/** @typedef {{ x: number, y: number }} Point */

export const phone = {
  viewport: { width: 360, height: 640 },
  isMobile: true,
  hasTouch: true,
  locale: "en-GB",
};

/**
 * Scrolls to the element, and gives its middle unless something covers that.
 * @param {string} selector
 * @returns {Promise<Point>}
 */
export async function middleOf(page, selector) {
  return page.$eval(selector, (node) => {
    node.scrollIntoView({ block: "nearest" });
    const box = node.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    if (!node.contains(document.elementFromPoint(x, y))) throw new Error(`cannot touch ${node.textContent}`);
    return { x, y };
  });
}

/** The finger has a clock of its own, so that the machine's speed does not make or break a double tap. */
export async function fingerOn(page) {
  const session = await page.context().newCDPSession(page);
  let timestamp = Date.now() / 1000;
  /** @type {(type: string, touchPoints: Point[], seconds: number) => Promise<unknown>} */
  const touch = (type, touchPoints, seconds) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: (timestamp += seconds) });
  return {
    /**
     * @param {string | Point} target
     * @param {number} pause in seconds since the last touch
     */
    async tap(target, pause = 1) {
      const at = typeof target === "string" ? await middleOf(page, target) : target;
      await Promise.all([touch("touchStart", [at], pause), touch("touchEnd", [], 0.03)]);
    },
    /** @type {(from: Point, to: Point) => Promise<void>} */
    async drag(from, to) {
      await touch("touchStart", [from], 1);
      await touch("touchMove", [to], 0.2);
      await touch("touchEnd", [], 0.5);
    },
  };
}
