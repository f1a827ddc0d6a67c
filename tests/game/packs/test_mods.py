"""Packs that are legal but unusual must not break anything else."""

import pytest
from msgspec.structs import replace

from game.choices import Choices, complete
from game.cli.main import main
from game.contest.progress import enter
from game.contest.rivals import draw_field, take_turn
from game.packs.loading import load
from game.replay.container import read, save

MY_TRAPEZE = {"elements/my-trapeze.toml": 'extends = "trapeze"\nname = "My Trapeze"\nclicks = 2\n'}


def test_what_a_replay_would_refuse_is_refused_in_the_pack(pack, yoyo):
    idle = 'name = "A"\npattern = [{at = "trapeze"}, {at = "Y+ F+", hold = 1.0}]'
    assert "something must happen" in yoyo("check", pack({"elements/a.toml": idle}), code=1)["faults"][0]["message"]


def test_a_rulebook_that_is_not_in_play_changes_nothing(pack, yoyo):
    weights = pack({"rules/weights.toml": 'extends = "iyyf-2026"\n[divisions.1A]\nstrings = ["counterweight"]'})
    assert yoyo("run", "--round", "wildcard", "--pack", weights) == yoyo("run", "--round", "wildcard")


def test_the_default_rules_must_keep_the_first_division(pack, yoyo):
    mod = pack({"rules/iyyf-2026.toml": 'extends = "iyyf-2026"\n[divisions]\n1A = false'})
    assert "no division 1A" in yoyo("check", mod, code=1)["faults"][0]["message"]


def test_a_lesson_cannot_show_an_action_that_does_not_exist(pack, yoyo):
    mod = pack({"lessons/a.toml": 'name = "A"\nsteps = [{say = "", landed = "trapeze", keys = ["slots"]}]'})
    assert "no action 'slots'" in yoyo("check", mod, code=1)["faults"][0]["message"]


def test_an_element_that_replaces_another_stands_in_for_it_on_a_ladder(pack, yoyo):
    result = yoyo("run", "--rules", "sport-ladder", "--round", "ladder", "--pack", pack(MY_TRAPEZE))
    assert {"name": "Trapeze", "passed": True} in result["rungs"]


def test_an_element_that_replaces_another_stands_in_for_it_in_a_combo(pack, yoyo):
    mod = pack({"elements/mine.toml": 'extends = "double-pop-to-trapeze"'})
    assert yoyo("perform", "kwyjibo", "--pack", mod)["recognised"][-2:] == ["mine", "kwyjibo"]


def test_the_furthest_that_a_script_can_ask_for_is_recorded(pack, yoyo, tmp_path):
    steps = "{ throw = { angle = 3510 }, via = ['*'] }," + "{ shift = [2, 2], seconds = 0.1, via = ['*'] }," * 4
    mod = pack({"elements/sleeper.toml": f'extends = "sleeper"\nscript = [{steps}]'})
    yoyo("perform", "sleeper", "--pack", mod, "--save", tmp_path / "a.yoyo")
    assert yoyo("verify", tmp_path / "a.yoyo")["verified"]


def test_a_contest_is_played_on_after_its_pack_has_gone(pack, content, tmp_path):
    rules = 'extends = "iyyf-2026"\n[divisions.1A]\nyoyo = "mine"\nborrows = ["my-trapeze"]'
    modded = load([pack({"yoyos/mine.toml": 'extends = "abyss"', "rules/club.toml": rules, **MY_TRAPEZE})]).content
    contest = enter(modded, complete(modded, Choices(rules="club")), styles_meet=False)
    save(take_turn(*contest.next_setup(content), contest.field[0], recorded=True).replay, tmp_path / "a.yoyo")
    assert read(tmp_path / "a.yoyo").body.setup.yoyo == "abyss"


def test_rivals_of_one_name_are_told_apart(content):
    twins = replace(content, rivals={"a": content.bots["pro"], "b": content.bots["pro"]})
    assert [entrant.style.name for entrant in draw_field(twins, 3, ["1A"], 0)] == ["Pro", "Pro 2", "Pro 3"]


@pytest.mark.parametrize(
    ("words", "told"),
    [("inside-loop --yoyo abyss", "another yo-yo"), ("trapeze toss", "another division"), ("idle", "no script")],
)
def test_perform_says_why_it_cannot_try(pack, capsys, words, told):
    mod = pack({"elements/idle.toml": 'extends = "eli-hop"\nscript = []'})
    assert main(["perform", *words.split(), "--pack", str(mod)]) == 0
    assert told in capsys.readouterr().err


@pytest.mark.parametrize(
    "words",
    ["sleeper inside-loop", "trapeze three-sixty", "double-or-nothing eli-hop", "around-the-world-2a milk-the-cow"],
)
def test_perform_finds_a_division_and_a_way_for_them_all(yoyo, words):
    assert yoyo("perform", *words.split())["landed"] == 1


@pytest.mark.parametrize(
    ("file", "text", "told"),
    [
        ("elements/a.toml.txt", "", "rename"),
        ("rules/a.toml", 'extends = "nyyl"\n[rounds]\nwildcrd = false', "spelling"),
    ],
)
def test_a_slip_that_would_do_nothing_is_reported(pack, yoyo, file, text, told):
    assert told in yoyo("check", pack({file: text}), code=1)["faults"][0]["message"]
