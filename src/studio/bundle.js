// bundle.js OUTPUT writes the studio's page, but for its modules, which `faden studio` appends.
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { Marked } from "marked";

const app = "src/studio/app";
const manualPages =
  `studio tutorial-parser tutorial-gamebook cookbook language check odds testing playing publishing
  messages saves twine scott`.split(/\s+/);

/** @type {Set<string>} */
const packagesUsed = new Set();
const read = (/** @type {string} */ path) => readFileSync(path, "utf8");
const escaped = (/** @type {string} */ text) => text.replace(/[&<"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const hashOf = (/** @type {string} */ text) =>
  `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** @param {string} entry */
async function bundled(entry) {
  const { outputFiles, metafile } = await build({
    entryPoints: [`${app}/${entry}`],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    target: ["chrome123", "firefox128", "safari18"],
    loader: { ".wasm": "base64" },
    legalComments: "none",
    logOverride: { "empty-import-meta": "silent" },
  });
  for (const input of Object.keys(metafile.inputs)) {
    const folder = input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/);
    if (folder) packagesUsed.add(folder[0]);
  }
  return outputFiles[0].text;
}

/**
 * Links within the manual become "#page/heading". Those to other files, and pictures, are left as words.
 * @param {string} page
 */
function manualPage(page) {
  const marked = new Marked({
    renderer: {
      heading({ tokens, depth, text }) {
        const anchor = text
          .toLowerCase()
          .replace(/[^\p{L}\p{N} _-]/gu, "")
          .replaceAll(" ", "-");
        return `<h${depth + 1} data-anchor="${anchor}">${this.parser.parseInline(tokens)}</h${depth + 1}>`;
      },
      link({ href, tokens }) {
        const words = this.parser.parseInline(tokens);
        const [file, anchor = ""] = href.split("#");
        const target = file ? file.replace(/\.md$/, "") : page;
        return manualPages.includes(target) ? `<a href="#${target}/${escaped(anchor)}">${words}</a>` : words;
      },
      image: () => "",
      html: () => "",
    },
  });
  const source = read(`docs/${page}.md`);
  const title = escaped(source.slice(2, source.indexOf("\n")));
  return `<template data-page="${page}" data-title="${title}">${marked.parse(source)}</template>`;
}

function licencesPage() {
  const notice = (/** @type {string} */ folder) => {
    const { name, version, license } = JSON.parse(read(`${folder}/package.json`));
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notices)/i.test(file));
    const text = files.map((file) => read(`${folder}/${file}`)).join("\n");
    return `<h3>${name} ${version}</h3><pre>${escaped(text || license)}</pre>`;
  };
  return `<template data-page="licences" data-title="Licences"><h2>Licences</h2>
<h3>faden</h3><pre>${escaped(read("LICENSE"))}</pre>${[...packagesUsed].sort().map(notice).join("")}
<h3>Inside @viz-js/viz</h3><p>Graphviz, under the Eclipse Public License, has its source at graphviz.org.
Expat is under the MIT licence.</p></template>`;
}

const [script, style, worker, graphviz, frame, frameStyle] = await Promise.all(
  ["main.js", "studio.css", "worker/main.js", "worker/graphviz.js", "frame/main.js", "frame/frame.css"].map(
    bundled,
  ),
);
if (/<!--/.test(script + frame)) throw new Error("a script holds '<!--', which would keep its element open");

/** @type {Record<string, string>} */
const fields = {
  // The game's frame is under the studio's policy too.
  hashes: `${hashOf(script)} ${hashOf(`\n${frame}`)}`,
  style: `<style>${style}</style>`,
  manual: manualPages.map(manualPage).join("") + licencesPage(),
  parts: JSON.stringify({ worker, graphviz, frame, frameStyle }).replaceAll("<", "\\u003c"),
  script,
};
const output = process.argv[2];
writeFileSync(
  `${output}.new`,
  read(`${app}/studio.html`).replace(/\{(\w+)\}/g, (_, name) => fields[name]),
);
renameSync(`${output}.new`, output);
