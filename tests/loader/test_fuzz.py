"""Whatever slip an author makes in a real game, loading ends in a game or in located problems."""

import random
import re
import shutil

import pytest

from tests.loader.cases import problems_of
from tests.support import CONTENT

GAMES = sorted(path.parent.name for path in CONTENT.glob("*/game.yaml"))
SLIPS = [
    *"{}[]():,|*&!>#'\"-.^=\t\n\\/%0½é§",
    *("", "[]", "{}", "''", "{{", "}}", "{{ 1 }}", "..", "-1", "1/0", "9" * 400, "any", "yes"),
    *("d6", "d0", "text", "hex", "list of hex", "[a, [b]]", "{a: b}", "{a: {b: []}}", "[{a: b}]"),
]
TOKEN = re.compile(r"[\w']+|\S")


def mutated(text, chance):
    lines = text.split("\n")
    at = chance.choice([n for n, line in enumerate(lines) if line.strip()[:1] not in "#"] or [0])
    line, other = lines[at], chance.choice(lines)
    start, end = chance.choice([found.span() for found in TOKEN.finditer(line)] or [(0, 0)])
    slip, word = chance.choice(SLIPS), chance.choice(TOKEN.findall(text) or [""])
    key, indent = line.partition(": ")[0], line[: len(line) - len(line.lstrip(" -"))]
    lines[at] = chance.choice(
        [
            "",
            f"{line}\n{line}",
            f"  {line}",
            line[2:],
            line[:start] + slip + line[start:],
            line[:start] + slip + line[end:],
            line[:start] + word + line[end:],
            line[:start] + word + line[end:],
            f"{key}: {slip}",
            f"{key}: {other.partition(': ')[2]}",
            indent + other.lstrip(" -"),
        ]
    )
    return "\n".join(lines)


def fuzz(tmp_path, game, rounds):
    folder = shutil.copytree(CONTENT / game, tmp_path / game)
    files = sorted(path for path in folder.iterdir() if path.suffix in (".yaml", ".csv", ".md"))
    chance, refused = random.Random(f"{game} {rounds}"), 0
    for file in chance.choices(files, [file.stat().st_size for file in files], k=rounds):
        text = clean = file.read_text("utf-8")
        for _ in range(chance.randint(1, 3)):
            text = mutated(text, chance)
        file.write_text(text, "utf-8")
        problems = problems_of(folder)
        for problem in problems:
            assert problem.file.startswith(str(folder))
            assert min(problem.line, problem.column) >= 1
            assert problem.message.endswith((".", "?", "…"))
        refused += bool(problems)
        file.write_text(clean, "utf-8")
    assert refused > rounds // 4


@pytest.mark.parametrize("game", GAMES)
def test_slips(tmp_path, game):
    fuzz(tmp_path, game, 25)


@pytest.mark.thorough
@pytest.mark.parametrize("game", GAMES)
def test_many_slips(tmp_path, game):
    fuzz(tmp_path, game, 500)
