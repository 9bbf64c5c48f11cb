"""scale.py FADEN FACTOR runs the whole program on each case at its usual size, and at FACTOR times that."""

import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from samples import adventure, choices, commands, gamebook, maze, steps, twee

ROUNDS = 3
MOVES = 1000
SAVES = ["save a", "load a"] * 10


@dataclass
class Job:
    story: str
    lines: list[str] = field(default_factory=list)
    command: str = "play story.faden --seed 1"


CASES: dict[str, Callable[[int], Job]] = {
    "gamebook: load": lambda n: Job(gamebook(n)),
    "gamebook: load and 1,000 moves": lambda n: Job(gamebook(n), choices(MOVES)),
    "gamebook: export --book": lambda n: Job(gamebook(n), command="export story.faden --book -o book.html"),
    "Twine: load": lambda n: Job(twee(n), command="play story.twee"),
    "adventure: load": lambda n: Job(adventure(n)),
    "adventure: load and 1,000 moves": lambda n: Job(adventure(n), commands(MOVES)),
    "adventure: 10 saves and loads": lambda n: Job(adventure(n), SAVES),
    "map: load": lambda n: Job(maze(n)),
    "map: load and 1,000 moves": lambda n: Job(maze(n), steps(MOVES)),
    "map: 10 saves and loads": lambda n: Job(maze(n), SAVES),
    "play: gamebook": lambda n: Job(gamebook(1), choices(MOVES * n)),
    "play: adventure": lambda n: Job(adventure(1), commands(MOVES * n)),
    "play: map": lambda n: Job(maze(1), steps(MOVES * n)),
    "play: and undo it all": lambda n: Job(gamebook(1), choices(MOVES * n) + ["undo"] * MOVES * n),
}


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_once(faden: Path, job: Job, folder: Path) -> tuple[float, float]:
    """Milliseconds of CPU time, and peak MB. A child of Python's would count Python's memory as its own."""
    before = children_seconds()
    subprocess.run(
        ["time", "-f", "%M", "-o", "peak", faden, *job.command.split()],
        input="".join(line + "\n" for line in job.lines).encode(),
        stdout=subprocess.DEVNULL,
        cwd=folder,
        env={**os.environ, "XDG_DATA_HOME": str(folder)},
        check=True,
    )
    return (children_seconds() - before) * 1000, int((folder / "peak").read_text()) / 1024


def measure(faden: Path, job: Job) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, job.command.split()[1]).write_text(job.story)
        return min(run_once(faden, job, Path(scratch)) for _ in range(ROUNDS))


def main() -> None:
    faden, factor = Path(sys.argv[1]).resolve(), int(sys.argv[2])
    print(f"case\tat {factor} times the size\t{factor} times the usual one\tratio")
    for case, job_at in CASES.items():
        figures = zip(("ms", "MB"), measure(faden, job_at(1)), measure(faden, job_at(factor)))
        for unit, usual, large in figures:
            linear = usual * factor
            print(f"{case}, {unit}\t{large:.1f}\t{linear:.1f}\t{linear / large:.2f}", flush=True)


if __name__ == "__main__":
    main()
