import { compiled } from "../compiler.js";
import { byId, dialogById, fill, make, onClick, showNote } from "../dom.js";
import { ModuleWorker } from "../module_worker.js";
import { changed } from "../project.js";
import { messageOf } from "../words.js";
import { reported } from "./proof.js";
/** @import { Chart } from "../types.js" */

const seconds = 30;
const worker = new ModuleWorker();
/** Counts the times that the odds were asked for or dropped. */
let run = 0;

/** @param {Chart["bars"][number]} bar */
function barRow({ label, low, high, figure }) {
  const track = make("span", { className: "track" });
  track.style.setProperty("--low", `${100 * low}%`);
  track.style.setProperty("--high", `${100 * high}%`);
  return make("li", {}, track, make("b", {}, figure), " ", make("span", {}, label));
}

/** @param {Chart} chart */
const chartSection = ({ heading, bars, remarks }) =>
  make(
    "section",
    {},
    make("h3", {}, heading),
    make("ul", {}, ...bars.map(barRow)),
    make("p", { className: "dim" }, remarks.join(" ")),
  );

function drop() {
  ++run;
  worker.stop();
  byId("show-odds").hidden = true;
}

async function workOut() {
  drop();
  const own = run;
  showNote("show-odds", "Odds…");
  fill("charts", [make("p", { className: "lead" }, `Working them out, for up to ${seconds} seconds…`)]);
  const result = await worker.ask("odds", { seconds }).catch(messageOf);
  if (own !== run) return;
  drop(); // That frees its memory.
  const hasFailed = typeof result === "string";
  showNote("show-odds", hasFailed || !result.best ? "Odds" : `Odds: ${result.best}`);
  fill("charts", hasFailed ? [make("pre", {}, result)] : result.charts.map(chartSection));
}

export function startOdds() {
  changed.listen(drop);
  compiled.listen(drop);
  reported.listen(workOut);
  onClick("show-odds", () => dialogById("odds").showModal());
}
