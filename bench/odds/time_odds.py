"""The bounds that `faden odds` reaches, and what they cost."""

import json
import sys
import time
from pathlib import Path

from measure import DRAFTS, FADEN, measure


def main() -> None:
    dungeon = DRAFTS / "dungeon.faden"
    if not sys.argv[1:] and not dungeon.exists():
        print("skipped: the dungeon in ../shared is absent", file=sys.stderr)
    print("case\tseconds\tCPU seconds\tMB\tlow\thigh\tproved low")
    for story in sys.argv[1:] or ["przeprawa", *([str(dungeon)] if dungeon.exists() else [])]:
        start = time.monotonic()
        run = measure([FADEN, "odds", story, "--json"], Path())
        costs = f"{time.monotonic() - start:.2f}\t{run.seconds:.2f}\t{run.megabytes:.0f}"
        odds = json.loads(run.output)
        bounds = [odds["best"]["low"], odds["best"]["high"], odds["proved"]["low"]] if odds["best"] else []
        print(Path(story).stem, costs, *(f"{bound:.6f}" for bound in bounds), sep="\t", flush=True)


if __name__ == "__main__":
    main()
