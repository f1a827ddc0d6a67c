"""The source code keeps the rules that determinism, content and speed depend on."""

import ast
import re

from game.packs.loading import load
from game.scoring.judging import score_of
from tests.support import ROOT, bot_round


def sources(*folders):
    return [
        path for folder in folders for path in sorted((ROOT / folder).rglob("*")) if path.suffix in (".py", ".c", ".h")
    ]


def test_the_simulation_uses_no_arithmetic_that_differs_between_machines():
    exact = {"floor", "sqrt", "fsum", "pi", "ceil", "inf", "nan", "isfinite"}
    for path in [
        *sources("systems", "components", "game/performer", "game/packs", "game/contest", "game/scoring"),
        *(ROOT / "game" / name for name in ("choices.py", "staging.py", "simulation.py")),
    ]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))) if "rendering" not in path.parts else ():
            if isinstance(node, ast.ImportFrom):
                assert node.module not in ("random", "numpy", "statistics"), path
                assert node.module != "math" or {name.name for name in node.names} <= exact, path
            assert not (
                isinstance(node, ast.Import) and {name.name for name in node.names} & {"math", "random", "numpy"}
            ), path
            assert not (
                isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow) and not isinstance(node.left, ast.Constant)
            ), path


def test_no_floats_are_added_by_the_built_in_sum_which_python_3_12_changed(monkeypatch):
    def whole_sum(items, usual=sum):
        items = list(items)
        assert not any(isinstance(item, float) for item in items)
        return usual(items)

    with monkeypatch.context() as patch:
        patch.setattr("builtins.sum", whole_sum)
        final = score_of(bot_round(load().content, "club"), "").final
    assert final > 0


def test_no_element_or_rulebook_is_named_in_code(content):
    ordinary_words = {"bind", "drop", "hook", "kink"}  # things that hands and string do, whatever content calls them
    # The window library shares its name with a mode.
    library = r"(?:import |from |find_spec..)arcade\b|\barcade(?=\.\w|'s | window| wants | has )"
    names = "|".join(name.replace("-", "[-_ ]") for name in {*content.elements, *content.rules} - ordinary_words)
    for path in sources("components", "systems", "game", "csrc"):
        assert re.findall(rf"(?i)\b(?:{names})\b", re.sub(library, "", path.read_text(encoding="utf-8"))) == [], path


def test_nothing_uses_espers_events_or_arcades_slow_text():
    for path in sources("systems", "game"):
        assert (
            re.findall(
                r"esper\.(?:set_handler|dispatch_event)|draw_text|arcade\.Text|pyglet\.text",
                path.read_text(encoding="utf-8"),
            )
            == []
        ), path
