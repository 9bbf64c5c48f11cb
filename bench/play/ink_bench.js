// @ts-check
// ink_bench.js BOOK.ink prints inkjs's figures as JSON. The walk is play_bench.cpp's.
import { readFileSync } from "node:fs";
import { Compiler } from "inkjs/full";

const source = readFileSync(process.argv[2], "utf8");
const choicesARound = 20000;

/**
 * The CPU time that the job takes, but no more than the time on the clock: helper threads are free.
 * @param {() => void} job
 * @returns {number}
 */
function seconds(job) {
  const [cpu, clock] = [process.cpuUsage(), performance.now()];
  job();
  const { user, system } = process.cpuUsage(cpu);
  return Math.min((user + system) / 1e6, (performance.now() - clock) / 1e3);
}

/** @returns {import("inkjs/full").Story} */
function begin() {
  const begun = new Compiler(source).Compile();
  begun.ContinueMaximally();
  return begun;
}

const loads = Array.from({ length: 5 }, () => seconds(begin));
const story = begin();
let characters = 0;

/** @returns {void} */
function walk() {
  characters = 0;
  for (let made = 0; made < choicesARound; ++made) {
    if (story.currentChoices.length === 0) {
      story.ResetState();
      story.ContinueMaximally();
    }
    story.ChooseChoiceIndex(Math.floor(Math.random() * story.currentChoices.length));
    characters += story.ContinueMaximally().length;
    for (const choice of story.currentChoices) characters += choice.text.length;
  }
}

const walks = Array.from({ length: 4 }, () => seconds(walk));
console.log(
  JSON.stringify({
    cold: loads[0],
    warm: Math.min(...loads),
    choices: choicesARound / Math.min(...walks),
    characters_a_choice: characters / choicesARound,
  }),
);
