"""seed.py READER FOLDER fills FOLDER with inputs from the stories and tests, and prints a dictionary."""

import ast
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

FADEN = "build/faden"
LINES_A_SEED = 12


def texts(pattern: str) -> Iterator[str]:
    return (path.read_text() for path in sorted(Path().glob(pattern)))


def stories() -> Iterator[str]:
    yield from texts("stories/*.faden")
    yield from texts("tests/**/*.faden")
    for cases in texts("tests/compile/contract/*.jsonl"):
        yield from (json.loads(case).get("source", "") for case in cases.splitlines())


def twine_stories() -> Iterator[str]:
    for source in texts("tests/twine/*.py"):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and len(node.value) > 20:
                story_format = "SugarCube" if "<<" in node.value else "Harlowe"
                start = "" if ":: Start" in node.value else ":: Start\n"
                yield f'{start}{node.value}\n:: StoryData\n{{"format": "{story_format}"}}\n'


def maps() -> Iterator[str]:
    for source in texts("tests/import/*.cpp"):
        yield from re.findall(r'(?s)R"\((.*?)\)"', source)


def save_after(story: Path, lines: list[str]) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        typed = "\n".join([*lines, f"save {scratch}/save.json", ""])
        subprocess.run([FADEN, "play", story, "--seed", "1"], input=typed, text=True, capture_output=True)
        return Path(scratch, "save.json").read_text()


def games() -> Iterator[tuple[Path, list[str]]]:
    lines = ["get rod", "n", "take gemstone", "say plugh", "drop all", "score"]
    yield Path("fuzz/seeds/scott/hut.dat"), lines
    for transcript in sorted(Path("stories").glob("*-win.transcript")):
        story = transcript.with_name(transcript.name.replace("-win.transcript", ".faden"))
        yield story, re.findall(r"(?m)^> (.*)", transcript.read_text())


def saves() -> Iterator[str]:
    yield from texts("tests/save/*.json")
    for story, lines in games():
        yield from (save_after(story, lines[:count]) for count in (0, len(lines) // 2))


def typed_lines() -> Iterator[str]:
    tools = ["@roll 4 6", "@start 2", "@state", "@why", "@goto a", "@set a = 1", "@give a"]
    tools += ["save a", "load a"]
    for story, lines in games():
        name = '"' + json.loads(save_after(story, []))["id"] + '"'
        yield "\n".join([name, *tools, "take all but it, then undo. again", "oops a", "go to a"])
        for first in range(0, len(lines), LINES_A_SEED):
            yield "\n".join([name, *lines[first:first + LINES_A_SEED]])


def dictionary(pattern: str) -> set[str]:
    """The words in a language file, or the short strings in a reader's source."""
    word = r"\w{2,}" if pattern.endswith(".txt") else r'"([^"\\\s]{1,20})"'
    return {found for text in texts(pattern) for found in re.findall(word, text)}


READERS = {
    "story": (stories, "src/compile/*.cpp"),
    "line": (typed_lines, "languages/*.txt"),
    "save": (saves, "src/engine/save*"),
    "twine": (twine_stories, "src/import/twine/*.cpp"),
    "scott": (lambda: texts("fuzz/seeds/scott/*"), "src/scott/*.cpp"),
    "map": (maps, "src/import/*.cpp"),
}


def main() -> None:
    seeds, words = READERS[sys.argv[1]]
    for number, seed in enumerate(seeds()):
        Path(sys.argv[2], f"seed-{number}").write_text(seed, errors="surrogateescape")
    for word in sorted(dictionary(words)):
        print('"' + "".join(f"\\x{byte:02x}" for byte in word.encode()) + '"')


if __name__ == "__main__":
    main()
