import { compiled, currentCompiled } from "../compiler.js";
import { byId, fill, make, onClick, showNote } from "../dom.js";
import { goTo, setMarks } from "../editor/editor.js";
import { ModuleWorker, service } from "../module_worker.js";
import { changed, opened, project } from "../project.js";
import { Signal, debounced } from "../signal.js";
import { capitalized, counted, messageOf } from "../words.js";
import { replay } from "./play.js";
/** @import { Compiled, Finding, Line, Report, Span } from "../types.js" */

// About what the command line does in its 30, with two threads that are each twice as fast.
const usualSeconds = 120;
const moreTimeFactor = 4;
const pauseInTyping = 500;

const checker = new ModuleWorker();
const progress = /** @type {HTMLProgressElement} */ (byId("progress"));
/** @type {Report | undefined} */
let report;
let seconds = usualSeconds;
/** Counts the checks that were begun or cancelled. */
let run = 0;
let ticker = 0;

export const reported = /** @type {Signal} */ (new Signal());
export const verdictShown = /** @type {Signal<string>} */ (new Signal());

/** With the findings, once the check has ended. */
export const currentMap = async () => report?.map ?? service.ask("map", {});

/**
 * @param {string} outcome
 * @param {string} text
 */
function showVerdict(outcome, text) {
  byId("proof").dataset.outcome = outcome;
  if (byId("verdict").textContent !== text) byId("verdict").textContent = text;
  verdictShown.send(text);
}

/**
 * @param {Line | Span} place
 * @param {string} kind
 * @param {string} severity
 * @param {string} message
 * @param {string} more
 */
function entry(place, kind, severity, message, more) {
  const line = "line" in place ? place.line : place.range.start.line + 1;
  const where = place.path === project.main ? `line ${line}` : `${place.path}:${line}`;
  const words = [
    make("b", { className: severity }, capitalized(kind)),
    ` ${message} `,
    make("small", {}, where),
    make("span", {}, more),
  ];
  return make("li", {}, make("button", { className: "row", onclick: () => goTo(place) }, ...words));
}

/** @param {Finding} finding */
function findingEntry(finding) {
  const item = entry(finding, finding.kind, finding.severity, finding.message, finding.cause);
  const moves = finding.moves.filter((move) => !move.startsWith("@"));
  if (finding.moves.length > 0)
    item.append(
      make(
        "button",
        { title: moves.join(" · "), onclick: () => replay(finding.moves) },
        `Replay ${counted(moves.length, "move")}`,
      ),
    );
  return item;
}

/**
 * @param {Finding[]} findings
 * @param {Node[]} more
 */
function showFindings(findings, more) {
  byId("findings").classList.remove("stale");
  fill("findings", [...findings.map(findingEntry), ...more]);
  setMarks(
    findings.map(({ path, line, kind, severity, message, cause }) => ({
      path,
      line,
      severity: severity === "note" ? "info" : severity,
      message: `${capitalized(kind)}: ${message}\n${cause}`.trim(),
    })),
  );
}

/** @param {Compiled["errors"]} errors */
function showErrors(errors) {
  showVerdict("errors", `${counted(errors.length, "error")} to mend before the story can be checked`);
  byId("findings").classList.remove("stale");
  fill(
    "findings",
    errors.map((error) => {
      const [message, ...hint] = error.message.split("\n");
      return entry(error, "error", "error", message, hint.join("\n"));
    }),
  );
}

/** @type {(tag: "p" | "pre", text: string) => Node} */
const remark = (tag, text) => make("li", {}, make(tag, {}, text));

/** @param {Report} done */
function showReport({ outcome, verdict, findings, open, complete, walkthrough }) {
  showVerdict(outcome, capitalized(verdict));
  showFindings(findings, open ? [remark("pre", open)] : []);
  byId("walkthrough").hidden = !walkthrough;
  byId("more-time").hidden ||= complete;
}

function cancel() {
  ++run;
  checker.stop();
  clearInterval(ticker);
  progress.value = 0;
  byId("doing").textContent = "";
  report = undefined;
  byId("walkthrough").hidden = byId("more-time").hidden = true;
}

function offerMoreTime() {
  const more = seconds * moreTimeFactor;
  showNote(
    "more-time",
    `Give it ${more < 7200 ? counted(more / 60, "minute") : counted(Math.round(more / 3600), "hour")}`,
  );
}

async function check() {
  cancel();
  const own = run;
  const start = performance.now();
  let doing = "";
  /** @type {Finding[]} */
  const early = [];
  showVerdict("checking", "Checking…");
  checker.onNews = (news) => {
    doing = news.progress ?? doing;
    if (!news.finding) return;
    early.push(news.finding);
    showVerdict("faulty", "It has a dead end. Checking the rest…");
    showFindings(early, []);
  };
  ticker = window.setInterval(() => {
    const used = (performance.now() - start) / 1000;
    progress.value = used / seconds;
    byId("doing").textContent = `${Math.floor(used)} of ${seconds} s${doing && `, ${doing}`}`;
    if (used > 5) offerMoreTime();
  }, 500);
  const result = await checker.ask("prove", { seconds }).catch(messageOf);
  if (own !== run) return;
  cancel(); // That frees its memory.
  if (typeof result === "string") {
    showVerdict("failed", "The check could not be finished");
    return showFindings(early, [remark("pre", result)]);
  }
  report = result;
  offerMoreTime();
  showReport(result);
  reported.send();
}

export function startProof() {
  const checkSoon = debounced(pauseInTyping, () => currentCompiled()?.errors.length === 0 && check());
  opened.listen(() => {
    seconds = usualSeconds;
    fill("findings", []);
  });
  changed.listen(() => {
    cancel();
    byId("findings").classList.add("stale");
    if (byId("proof").dataset.outcome !== "errors") showVerdict("checking", "Checking…");
  });
  compiled.listen(({ errors }) => {
    setMarks(errors.map((error) => ({ ...error, severity: "error" })));
    if (errors.length > 0) return showErrors(errors);
    // The list stays open until the check ends, or it would come and go with each key.
    if (byId("proof").dataset.outcome === "errors") fill("findings", [remark("p", "No errors.")]);
    showVerdict("checking", "Checking…");
    checkSoon();
  });
  onClick("more-time", () => {
    seconds *= moreTimeFactor;
    byId("proof").focus();
    check();
  });
  onClick("walkthrough", () => report?.walkthrough && replay(report.walkthrough));
}
