"""Finds every place where an operator could be swapped, and draws a seeded sample of those mutants."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from tools.checks.scratch import ROOT

FOLDERS = ("csrc", "systems", "game")
PICTURES_AND_SOUND = ("rendering", "screens", "audio", "strobe.py", "film.py")  # which are judged by eye and ear
SWAPS = {"+": "-", "-": "+", "*": "/", "/": "*", "<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "==",
         "and": "or", "or": "and", "&&": "||", "||": "&&"}  # fmt: skip
OPERATOR = re.compile(rb"(?<=\s)(%s)(?=\s)" % b"|".join(re.escape(symbol.encode()) for symbol in SWAPS))


class Mutant(NamedTuple):
    file: str
    at: int  # the offset of `old` in the file, in bytes
    old: str
    new: str

    def describe(self) -> str:
        before = (ROOT / self.file).read_bytes()[: self.at]
        line, lead = before.count(b"\n") + 1, before.splitlines()[-1].decode().lstrip()[-50:]
        return f"{self.file}:{line}: {lead}[{self.old[:40]} -> {self.new[:40]}]"


def _between_operands(source: bytes) -> Iterator[tuple[int, int]]:
    """Yield the spans of Python source between two operands. Each holds one operator, and perhaps brackets."""
    starts = [0, *(match.end() for match in re.finditer(b"\n", source))]
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.BinOp | ast.Compare | ast.BoolOp):
            left, right, *_ = (child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr))
            assert left.end_lineno is not None and left.end_col_offset is not None
            yield starts[left.end_lineno - 1] + left.end_col_offset, starts[right.lineno - 1] + right.col_offset


def _outside_comments(source: bytes) -> Iterator[tuple[int, int]]:
    edges = [0, *(edge for match in re.finditer(rb"(?s)/\*.*?\*/", source) for edge in match.span()), len(source)]
    return zip(edges[::2], edges[1::2], strict=True)


def _mutants_of(path: Path) -> Iterator[Mutant]:
    source = path.read_bytes()
    for start, end in _between_operands(source) if path.suffix == ".py" else _outside_comments(source):
        for match in OPERATOR.finditer(source, start, end):
            yield Mutant(path.relative_to(ROOT).as_posix(), match.start(), match[0].decode(), SWAPS[match[0].decode()])


class Area(NamedTuple):
    sources: tuple[str, ...]  # glob patterns
    tests: tuple[str, ...]  # the only tests that its mutants are tried against


AREAS = {
    "rope": Area(
        ("csrc/string/rope.c", "csrc/string/slack.c"),
        ("tests/kernel/test_flying_slack.py", "tests/kernel/test_drapery.py", "tests/game/simulation/test_bench.py"),
    ),
    "hooks": Area(
        ("csrc/string/hooks.c",),
        ("tests/kernel/test_hooks.py", "tests/kernel/test_flying_slack.py", "tests/game/performer/test_manual.py"),
    ),
    "inputs": Area(
        ("game/performer/timing/*.py",),
        tuple(
            f"tests/game/performer/test_{name}.py"
            for name in ("rhythm", "grades", "timed_inputs", "guided", "scheduling", "cycles")
        ),
    ),
    "modes": Area(
        ("systems/counting.py", "systems/referee.py", "game/packs/checks/rulebooks.py", "game/scoring/board.py"),
        ("tests/game/scoring/test_board.py", "tests/game/packs/test_rulebooks.py", "tests/game/play/test_modes.py"),
    ),
    "goals": Area(
        ("game/career/*.py", "game/packs/checks/careers.py", "game/play/results.py"),
        ("tests/game/play/test_career.py", "tests/game/play/test_company.py", "tests/game/play/test_rivals.py"),
    ),
    "sheets": Area(("game/scoring/sheets/*.py",), ("tests/sheets",)),
}


def drawn_from(area: Area, count: int, seed: int) -> list[Mutant]:
    every = [each for pattern in area.sources for path in sorted(ROOT.glob(pattern)) for each in _mutants_of(path)]
    return Random(seed).sample(every, min(count, len(every)))


def drawn(count: int, seed: int) -> list[Mutant]:
    """Draw an equal number of mutants from each of the folders."""
    sample = []
    for folder in FOLDERS:
        paths = [path for path in sorted((ROOT / folder).rglob("*")) if path.suffix in (".py", ".c")]
        paths = [path for path in paths if set(path.relative_to(ROOT).parts).isdisjoint(PICTURES_AND_SOUND)]
        every = [each for path in paths for each in _mutants_of(path)]
        sample += Random(seed).sample(every, count // len(FOLDERS))
    return sample
