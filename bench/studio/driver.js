import { pathToFileURL } from "node:url";
/** @import { Browser, Page } from "playwright-core" */

/**
 * In a context of its own, with nothing cached or stored.
 * @param {Browser} browser
 * @param {string} file
 * @param {() => void} watch runs in the page before its own script
 */
export async function openStudio(browser, file, watch = () => {}) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
  page.setDefaultTimeout(600_000);
  await page.addInitScript(watch);
  await page.goto(pathToFileURL(file).href);
  return page;
}

/**
 * @param {Page} page
 * @param {string} path
 */
export async function openStory(page, path) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#open-files")]);
  await chooser.setFiles(path);
  await page.waitForSelector("#outline li");
}
