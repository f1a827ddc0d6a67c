"""Follows the docs: every block that starts with a file's name is written, and every `yoyo` line is run."""

import json
import re
import shlex
from pathlib import Path

import pytest

from components.definitions.content import KINDS, SINGLES
from game.packs.editor_schemas import editor_schemas
from tests.support import ROOT


def follow(page, heading, yoyo):
    section = (ROOT / "docs" / page).read_text(encoding="utf-8").split(f"## {heading}\n")[1].split("\n## ")[0]
    results = []
    for language, block in re.findall(r"```(\w+)\n(.*?)```", section, re.DOTALL):
        if language == "sh":
            results += [
                yoyo(*shlex.split(line, comments=True)[1:]) for line in block.splitlines() if "yoyo play" not in line
            ]
        else:
            (file := Path(block.splitlines()[0].removeprefix("# "))).parent.mkdir(exist_ok=True)
            file.write_text(block, encoding="utf-8")
    return results


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.long
def test_the_authors_tutorial_ends_in_a_working_trick(yoyo, monkeypatch):
    monkeypatch.setattr("game.cli.commands.teach.cores", lambda: 1)  # So the search is the same on every machine.
    *_, taught, performed, checked = follow("authoring.md", "From nothing to a new trick", yoyo)
    assert (taught["written"], checked["faults"]) == (True, [])
    assert performed["landed"] >= 17


def test_the_modders_example_plays_by_its_own_rules(yoyo):
    result = follow("rules.md", "Writing your own", yoyo)[-1]
    assert (result["seconds"], list(result["evaluation"]), len(result["judges"])) == (45, ["EXE", "RISK"], 7)


def test_the_reference_has_every_key():
    pages = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("*.md"))
    tables = [
        table
        for kind in (*KINDS, *SINGLES, "pack")
        for name, table in json.loads(editor_schemas()[f"{kind}.json"])["$defs"].items()
        if name != "Constants"
    ]
    assert sorted({key for table in tables for key in table["properties"] if f"`{key}`" not in pages}) == []


def test_the_example_of_a_mode_scores_as_it_says(yoyo):
    result = follow("rules.md", "Modes", yoyo)[-1]
    counts = result["counts"]
    assert (counts["scores.whips"] >= 3, counts["required.triangle"] >= 1) == (True, True)
    assert result["final"] == 10 * counts["scores.whips"] - result["deductions"]["points"]


def test_the_example_of_a_match_has_its_call_answered(yoyo):
    _, answer, contest = follow("rules.md", "Calls and answers", yoyo)
    assert (answer["counts"]["ends.done"], answer["elements"][-1]["id"]) == (1, "eli-hop")
    assert {"called", "answered"} <= {turn["outcome"] for turn in contest["rounds"][0]["turns"]}


def test_the_example_of_a_career_has_no_fault_and_its_medal_is_earned(yoyo):
    _, run, checked = follow("career.md", "Writing a career", yoyo)
    assert (run["final"] >= 15, checked["faults"]) == (True, [])
    file = Path("tour/careers/summer-tour.toml")
    file.write_text(file.read_text(encoding="utf-8").replace("score = 15", "score = 59"))
    assert f"club scores only {int(10 * run['final']) / 10:g}" in yoyo("check", "tour")["notes"][-1]["message"]


def test_the_example_of_a_ladder_is_climbed(yoyo):
    result = follow("rules.md", "Ladders", yoyo)[-1]
    assert ([rung["passed"] for rung in result["rungs"]], result["final"]) == ([True, True], 20)
