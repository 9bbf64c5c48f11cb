"""compare.py GENERATOR PLAY_BENCH writes one gamebook in both languages, and times faden and inkjs on it."""

import json
import random
import re
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

PROSE_CHARACTERS = 300
WORDS = "the path winds under old trees and a cold wind follows you toward distant towers of stone".split()


def with_prose(book: str) -> str:
    dice = random.Random(1)

    def prose() -> str:
        return " ".join(dice.choices(WORDS, k=PROSE_CHARACTERS))[: PROSE_CHARACTERS - 1].capitalize() + "."

    return re.sub(r"(?m)^(passage|ending) .*", lambda head: f"{head[0]}\n  | {prose()}", book) + "\n"


def ink_statement(line: str, highest: dict[str, str]) -> str:
    if match := re.fullmatch(r"set (\w+) ([-+])= (.*)", line):
        name, sign, amount = match.groups()
        return f"~ {name} = MAX(0, MIN({highest[name]}, {name} {sign} {amount}))"
    if match := re.fullmatch(r'choice "(.*)"(?: if (.*?))?( -> .*)?', line):
        label, condition, jump = match.groups()
        return f"+ {'{' + condition + '} ' if condition else ''}[{label}]{jump or ''}"
    if line.startswith("if "):
        return "{" + line[3:].replace(" = ", " == ") + ":"
    return line.replace("set ", "~ ")


def as_ink(book: str) -> str:
    """Knows only what the generator writes: an `if` has one line, and no `else`."""
    book = book.replace("2d6", "RANDOM(1, 6) + RANDOM(1, 6)").replace("1d4", "RANDOM(1, 4)")
    book = re.sub(r"(-> |passage |ending )(\w+)", r"\1p\2", book)
    highest = dict(re.findall(r"var (\w+): 0\.\.(\d+)", book))
    lines = [f"VAR {name} = {first}" for name, first in re.findall(r"var (\w+).* = (\w+)", book)] + ["-> p1"]
    closing = ""
    for line in map(str.strip, book[book.index("passage"):].splitlines()):
        if line.startswith(("passage", "ending")):
            lines.append(f"=== {line.split()[1]} ===")
        else:
            lines += [line[2:] if line.startswith("|") else ink_statement(line, highest), closing]
        closing = "}" if line.startswith("if") else "-> END" if line.startswith("ending") else ""
    return "\n".join(filter(None, lines))


def measure(*command: str | Path) -> dict[str, float]:
    figures: dict[str, float] = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    return figures


def main() -> None:
    gamebook = runpy.run_path(sys.argv[1])["gamebook"]
    with tempfile.TemporaryDirectory() as scratch:
        book, large, ink = (Path(scratch, name) for name in ("book.faden", "large.faden", "book.ink"))
        book.write_text(with_prose(gamebook(1)))
        large.write_text(with_prose(gamebook(1, 4000, 200)))
        ink.write_text(as_ink(book.read_text()))
        ours = measure(sys.argv[2], book, large)
        peer = measure("node", Path(__file__).with_name("ink_bench.js"), ink)
    if abs(ours["characters_a_choice"] / peer["characters_a_choice"] - 1) > 0.05:
        sys.exit(f"the two did not read the same amount of text: {ours} and {peer}")

    print("case\tfaden\tinkjs\tratio")
    for key in "engine", "session":
        case = f"choices a second, {key}"
        print(f"{case}\t{ours[key]:.0f}\t{peer['choices']:.0f}\t{ours[key] / peer['choices']:.1f}")
    for key in "cold", "warm":
        case = f"ms from source to first text, {key}"
        print(f"{case}\t{ours[key] * 1000:.2f}\t{peer[key] * 1000:.0f}\t{peer[key] / ours[key]:.1f}")
    tenfold, taken = ours["warm"] * 10_000, ours["large"] * 1000
    print("case\tfaden\tten times the small one\tratio")
    print(f"ms for ten times the story\t{taken:.1f}\t{tenfold:.1f}\t{tenfold / taken:.2f}")


if __name__ == "__main__":
    main()
