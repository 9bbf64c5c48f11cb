import { compiled, hasCompiled } from "../compiler.js";
import { byId, fill, make, onClick, row } from "../dom.js";
import { goTo } from "../editor/editor.js";
import { keepVersion } from "../keeping/keeper.js";
import { isShown, paneShown } from "../layout.js";
import { service } from "../module_worker.js";
import { changeFiles, project } from "../project.js";
import { debounced } from "../signal.js";
import { counted } from "../words.js";
/** @import { Tested, Tests } from "../types.js" */

// One change often alters all that follows.
const mostDifferences = 3;
const mostUnseen = 200;

/** @param {Tested} result */
const hasPassed = ({ error, differences }) => !error && differences.length === 0;

/** @param {string} difference with "-" and "+" before the lines that differ */
const colouredDifference = (difference) =>
  difference
    .split(/(?<=\n)/)
    .map((line) =>
      make("span", { className: { "-": "error", "+": "passed" }[line[2]] ?? "" }, line.slice(2)),
    );

/** @param {Tested} result */
function resultEntries(result) {
  const { path, error, differences, updated } = result;
  const state = hasPassed(result) ? "matches" : "differs";
  const heading = make(
    "h3",
    {},
    `${path} `,
    make("span", { className: hasPassed(result) ? "passed" : "error" }, error ? "cannot be read" : state),
  );
  if (error) return [heading, make("pre", {}, error)];
  if (differences.length === 0) return [heading];
  const { edition } = project;
  const accept = () => {
    if (edition !== project.edition) return run();
    keepVersion();
    changeFiles([[path, updated]]);
  };
  const shown = differences
    .slice(0, mostDifferences)
    .flatMap(({ line, text }) => [
      row(`Line ${line}`, "", () => goTo({ path, line })),
      make("pre", {}, ...colouredDifference(text)),
    ]);
  return [
    heading,
    ...shown,
    make("button", { onclick: accept }, `Accept ${counted(differences.length, "new answer")}`),
  ];
}

/** @param {Tests} tests */
const coverageEntries = ({ lines, unseen }) => [
  make("h3", {}, `The transcripts show ${lines - unseen.length} of ${lines} lines of prose.`),
  ...unseen
    .slice(0, mostUnseen)
    .map((text) => row(text.words, `never shown, line ${text.line}`, () => goTo(text))),
];

async function run() {
  const note = byId("tests-note");
  if (!isShown("tests") || !hasCompiled(note)) return;
  const { edition } = project;
  const tests = await service.ask("test", {}).catch((error) => {
    if (edition === project.edition) throw error;
  });
  if (!tests || edition !== project.edition) return;
  const { results } = tests;
  note.textContent =
    results.length > 0 ? `${results.filter(hasPassed).length} of ${results.length} match` : "";
  if (results.length === 0)
    return fill("results", [
      make(
        "p",
        {},
        "There is no transcript yet. Play, and press “Keep as transcript”. It is then played again here after each edit.",
      ),
    ]);
  // After a difference the game may have gone astray, and the list of unseen prose would mislead.
  fill("results", [
    ...results.flatMap(resultEntries),
    ...(results.every(hasPassed) ? coverageEntries(tests) : []),
  ]);
}

export function startTranscripts() {
  onClick("run-tests", run);
  paneShown.listen(run);
  compiled.listen(debounced(500, run));
}
