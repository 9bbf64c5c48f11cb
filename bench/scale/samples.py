"""Stories of any size, and lines to play them with. A scale of 1 is the usual size."""

import math
import random

PROSE = "The path winds under old trees, and a cold wind follows you toward the towers. " * 4


def gamebook(scale: int) -> str:
    """400 passages in a ring, and a codeword for each 20."""
    count = 400 * scale
    lines = ['story "Book"', "  start p0", "var gold: 0..99 = 10"]
    lines += [f"var word{n} = false" for n in range(count // 20)]
    for n in range(count):
        lines += [f"passage p{n}", f"  | {PROSE}", f'  choice "On" -> p{(n + 1) % count}']
        lines += ['  choice "Work"', "    set gold += 1d6", f"    set word{n // 20} = true"]
        lines += [f"    -> p{(n + 7) % count}", f'  choice "Whisper" if word{n // 20} -> p{(n + 3) % count}']
    return "\n".join([*lines, '  choice "Leave" -> out', "ending out win", ""])


def twee(scale: int) -> str:
    count = 400 * scale
    lines = [":: StoryData", '{"format": "Harlowe", "start": "P0"}']
    for n in range(count):
        lines += [f":: P{n}", PROSE, f"(set: $word{n // 20} to true)[[On->P{(n + 1) % count}]]"]
        lines += [f"(if: $word{(n // 20 + 1) % (count // 20)})[ [[Aside->P{(n + 7) % count}]] ]"]
    return "\n".join(lines)


def adventure(scale: int) -> str:
    """100 rooms in a ring, each with an item that has a rule."""
    count = 100 * scale
    lines = ['story "Adventure"', "  start r0"]
    for n in range(count):
        lines += [f'room r{n} "Room {n}"', f"  | {PROSE}", f"  east <-> r{(n + 1) % count}"]
        lines += [f'item i{n} "stone{n}"', f"  in r{n}", "  on use", "    once", "      | It hums."]
    return "\n".join([*lines, ""])


def maze(scale: int) -> str:
    side = int(160 * math.sqrt(scale)) | 1
    return f'story "Maze"\n  start m\nmap m\n  sight 6\n  maze backtracker {side} x {side} seed 1\n'


def choices(count: int) -> list[str]:
    return random.Random(1).choices("12", k=count)


def commands(count: int) -> list[str]:
    return (["take all", "look", "inventory", "drop all", "east"] * count)[:count]


def steps(count: int) -> list[str]:
    return random.Random(1).choices(["north", "south", "east", "west"], k=count)
