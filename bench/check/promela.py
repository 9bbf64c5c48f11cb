"""Writes a generated adventure (rooms, items and devices, with no options) as a model for SPIN.

It has just the story's states: each move is one indivisible step, and each variable a byte or a bit.
"""

import re

NOWHERE, CARRIED = 0, 1


def blocks(source: str) -> list[tuple[list[str], list[str]]]:
    """The declarations: the words of each one's first line, and its other lines."""
    found: list[tuple[list[str], list[str]]] = []
    for line in source.splitlines():
        if line.startswith(" "):
            found[-1][1].append(line.strip())
        else:
            found.append((line.split(), []))
    return found


def condition(text: str) -> str:
    text = re.sub(r"has (\w+)", rf"\1 == {CARRIED}", text)
    text = re.sub(r"(\w+) in (\w+)", r"\1 == \2", text)
    return text.replace(" and ", " && ").replace("not ", "!")


def effect(text: str) -> str:
    words = text.split()
    return f"{words[1]} = {1 if words[0] == 'set' else NOWHERE}"


def exits(room: str, lines: list[str]) -> list[tuple[str, str]]:
    moves = []
    for index, line in enumerate(lines):
        words = line.split()
        if words[0] == "if":
            target = lines[index + 1].split()[1]
            moves.append((f"place == {room} && {condition(line[3:])}", f"place = {target}"))
        elif len(words) == 3:
            moves.append((f"place == {room}", f"place = {words[2]}"))
            if words[1] == "<->":
                moves.append((f"place == {words[2]}", f"place = {room}"))
    return moves


def model(source: str) -> str:
    declared = blocks(source)
    places = [head[1] for head, _ in declared if head[0] in ("room", "ending")]
    lines = [f"#define {name} {number}" for number, name in enumerate(places, CARRIED + 1)]
    moves = []
    lines.append("byte ended_in;")  # A story's ending still knows the last room.
    for (kind, name, *_), body in declared:
        if kind == "story":
            lines.append(f"byte place = {body[0].split()[1]};")
        elif kind == "var":
            lines.append(f"bit {name};")
        elif kind == "room":
            for guard, jump in exits(name, body):
                moves.append((guard, "ended_in = place; " * jump.endswith(("won", "lost")) + jump))
        elif kind == "item" and "scenery" in body:
            guard = f"place == {body[0].split()[1]} && {condition(body[2].removeprefix('on use if '))}"
            moves.append((guard, "; ".join(effect(line) for line in body[3:])))
        elif kind == "item":
            lines.append(f"byte {name} = {body[0].split()[1]};")
            moves.append((f"{name} == place", f"{name} = {CARRIED}"))
            moves.append((f"{name} == {CARRIED} && !ended_in", f"{name} = place"))
    steps = [f"  :: d_step {{ {guard} -> {effects} }}" for guard, effects in moves]
    return "\n".join([*lines, "active proctype player() {", "end: do", *steps, "  od", "}", ""])
