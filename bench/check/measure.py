"""The exhaustive search beside SPIN's, whole proofs beside their targets, and the drafts."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import promela

GENERATOR = Path("../shared/worlds/generate.py")
DRAFTS = Path("../shared/drafts")
STORIES = Path("bench/check/stories")
FADEN = str(Path("build/faden").resolve())
STATES = 10_000_000
SEEDS = range(1, 6)
# The generator's arguments, and the targets in seconds and megabytes.
TABLE = [
    ("M", 0.5, 100),
    ("M --furnished --dice --carry 6", 0.5, 100),
    ("book", 1, 100),
    ("L --dice --carry 6", 2, 200),
    ("L --furnished", 10, 1000),
    ("L --backtrack", 10, 1000),
    ("XL", 10, 1000),
]


@dataclass
class Run:
    output: str
    seconds: float  # of CPU time
    megabytes: float


def measure(command: list[str], folder: Path, stop_at: str | None = None) -> Run:
    """Runs the command to its end, or until it prints a line that matches `stop_at`."""
    pipe, silence = subprocess.PIPE, subprocess.DEVNULL
    process = subprocess.Popen(command, cwd=folder, stdout=pipe, stderr=silence, text=True)
    assert process.stdout
    lines = []
    for line in process.stdout:
        lines.append(line)
        if stop_at and re.search(stop_at, line):
            os.kill(process.pid, signal.SIGKILL)
            break
    _, _, usage = os.wait4(process.pid, 0)
    return Run("".join(lines), usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


def row(case: str, ours: float, theirs: float, more_is_better: bool = False) -> None:
    ratio = ours / theirs if more_is_better else theirs / ours
    print(f"{case}\t{ours:.4g}\t{theirs:.4g}\t{ratio:.3g}", flush=True)


def generate(folder: Path, arguments: str) -> Path:
    story = folder / "world.faden"
    story.write_bytes(subprocess.check_output([sys.executable, "-B", GENERATOR, *arguments.split()]))
    return story


def run_spin(folder: Path, story: Path, stop_at: str | None) -> Run:
    (folder / "world.pml").write_text(promela.model(story.read_text()))
    subprocess.run(["spin", "-a", "world.pml"], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    flags = ["-O2", "-w", "-DBFS", "-DSAFETY", "-DNOREDUCE", "-DNOFAIR", "-DMEMLIM=8000"]
    subprocess.run(["gcc", *flags, "-o", "pan", "pan.c"], cwd=folder, check=True)
    return measure(["stdbuf", "-oL", "./pan", "-E", "-n", "-w24"], folder, stop_at)


def beside_spin(folder: Path) -> None:
    bench = str(Path("build/bench/check/check_bench").resolve())
    story = generate(folder, "S")
    counted = re.search(r"(\d+) states, stored", run_spin(folder, story, None).output)
    if not counted or int(counted[1]) != int(measure([bench, str(story), str(STATES)], folder).output):
        sys.exit("SPIN's model and the story do not have the same number of states")
    story = generate(folder, "M")
    ours = measure([bench, str(story), str(STATES)], folder)
    spin = run_spin(folder, story, r"States=\s*1e\+07")
    if "1e+07" not in spin.output:
        sys.exit("SPIN stopped early:\n" + spin.output)
    millions = STATES / 1e6
    row("exhaustive M: million states a second, SPIN", millions / ours.seconds, millions / spin.seconds, True)
    row("exhaustive M: bytes a state, SPIN", ours.megabytes / millions, spin.megabytes / millions)
    whole = measure([FADEN, "check", str(story)], folder)
    row("M: seconds for the proof, SPIN's for its first ten million states", whole.seconds, spin.seconds)


def fault_in(report: dict[str, Any], story: Path) -> str | None:
    if not report["complete"] or not report["winnable"]:
        return "not proved"
    fatal = {number for number, line in enumerate(story.read_text().splitlines(), 1) if "# fatal" in line}
    found = {finding["line"] for finding in report["findings"] if finding["kind"] == "dead_end"}
    if not fatal <= found or bool(fatal) != bool(found):
        return f"dead ends at {sorted(found)}, but the flaw is at {sorted(fatal)}"
    lines = "".join(line + "\n" for line in report["walkthrough"])
    played = subprocess.check_output([FADEN, "play", str(story), "--json"], input=lines, text=True)
    return None if json.loads(played.splitlines()[-1])["outcome"] == "win" else "the walkthrough does not win"


def verdict_of(report: dict[str, Any]) -> str:
    open_questions = {question["what"] for question in report["undecided"]}
    causes = {finding["group"] for finding in report["findings"] if finding["severity"] != "note"}
    if open_questions - {"timing"}:
        verdict = "undecided: " + " ".join(sorted(open_questions))
    else:
        verdict = ("decided" if causes else "proved") + (", apart from timing" if open_questions else "")
    return f"{verdict}; faults: {len(causes)}" if causes else verdict


def check_on_the_clock(name: str, story: str, folder: Path) -> None:
    start = time.monotonic()
    run = measure([FADEN, "check", story, "--json"], folder)
    seconds = time.monotonic() - start
    verdict = verdict_of(json.loads(run.output)) if run.output else "no report"
    row(f"{name} ({verdict}): seconds on the clock, target", seconds, 30)
    row(f"{name} ({verdict}): MB, target", run.megabytes, 2000)


def beside_targets(folder: Path) -> None:
    for arguments, seconds, megabytes in TABLE:
        runs = []
        verdict = "right"
        for flaw in [""] if arguments == "book" else ["", "--flaw left-behind", "--flaw trap"]:
            for seed in SEEDS:
                story = generate(folder, f"{arguments} {flaw} --seed {seed}")
                runs.append(measure([FADEN, "check", str(story), "--json"], folder))
                if fault := fault_in(json.loads(runs[-1].output), story):
                    print(f"{arguments} {flaw} --seed {seed}: {fault}", file=sys.stderr)
                    verdict = "NOT RIGHT"
        row(f"{arguments} ({verdict}): most seconds, target", max(run.seconds for run in runs), seconds)
        row(f"{arguments}: most MB, target", max(run.megabytes for run in runs), megabytes)
    check_on_the_clock("thread", "thread", folder)


def check_each(stories: Path, folder: Path) -> None:
    for story in sorted(stories.glob("*.faden")):
        check_on_the_clock(story.stem, str(story.resolve()), folder)


def main() -> None:
    parts: dict[str, tuple[Callable[[Path], None], Path]] = {
        "spin": (beside_spin, GENERATOR),
        "table": (beside_targets, GENERATOR),
        "drafts": (partial(check_each, DRAFTS), DRAFTS),
        "stories": (partial(check_each, STORIES), STORIES),
    }
    names = sys.argv[1:] or list(parts)
    if not set(names) <= set(parts):
        sys.exit(f"usage: bench/run check [{'|'.join(parts)}]...")
    with tempfile.TemporaryDirectory() as folder:
        for name in names:
            run_part, data = parts[name]
            if data.exists():
                run_part(Path(folder))
            else:
                print(f"skipped {name}: {data} is absent", file=sys.stderr)


if __name__ == "__main__":
    main()
