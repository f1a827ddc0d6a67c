"""`yoyo teach` guesses valid scripts, writes what it finds, and explains a failure."""

import pickle
import tomllib
from random import Random

import pytest
from msgspec.structs import replace

from game.authoring.guessing.borrowing import guesses_for, steps_of
from game.authoring.guessing.reshaping import reshaped
from game.authoring.guessing.sketch import catch_for
from game.authoring.search import grades, script_of
from game.authoring.trials.start_states import start_states
from game.authoring.writing import write_script

IMPOSSIBLE = 'name = "Imp"\nclicks = 1\npattern = [{at = "trapeze"}, {at = "F+"}, {at = "G- H- G- Y-", hold = 0.2}]'


def test_a_pattern_of_two_known_moves_is_met_at_once_by_borrowing_both(content):
    first, second = content.elements["lindy-loop"], content.elements["lindy-unwind"]
    wanted = replace(first, clicks=5, pattern=first.pattern + second.pattern[1:], script=())
    stocked = replace(content, elements=content.elements | {"both": wanted})
    best = guesses_for(stocked, "both")[1]
    assert script_of(stocked, "both", best) == first.script + second.script
    assert grades(stocked, "both", best, list(start_states(stocked, "both", 0, 1)))[0].lands_after > 1


@pytest.mark.parametrize("name", ["eli-hop", "hook", "two-hand-roll", "inside-loop", "aerial", "toss", "barrel-rolls"])
def test_every_guess_and_every_change_of_one_is_a_valid_script(content, name):
    chance, lengths = Random(0), set()
    for guess in guesses_for(content, name):
        assert script_of(content, name, guess) != content.elements[name].script
        for _ in range(20):
            lengths.add(len(script_of(content, name, reshaped(guess, chance.randrange(9), chance))) - len(guess))
    assert lengths >= {0, 1}


@pytest.mark.parametrize("key", ["script = ", "script=", "  script  = ", '"script" = '])
def test_a_script_is_written_however_its_key_was_spelt(tmp_path, key):
    file = tmp_path / "mine.toml"
    write_script(file, f'name = "Mine"\n{key}[{{seconds = 1}}]\n[sources]\n', [{"seconds": 2}], 0.5)
    assert tomllib.loads(file.read_text(encoding="utf-8")) == {
        "name": "Mine", "lands_after": 0.5, "script": [{"seconds": 2}], "sources": {}
    }  # fmt: skip


def test_a_loose_end_is_not_counted_among_the_runs():
    assert catch_for("W F+", "W Y+ F+") == catch_for("F+", "Y+ F+") == 1


def test_a_two_handed_script_stays_two_handed_when_it_is_reshaped(content):
    steps, chance = steps_of(content.elements["two-hand-roll"]), Random(0)
    assert all("both" in reshaped(steps, 0, chance)[0] for _ in range(40))


def test_a_failure_says_how_far_it_got_and_what_it_saw_and_writes_nothing(pack, yoyo):
    text = f'extends = "eli-hop"\n{IMPOSSIBLE}'  # Its script comes down in the Trapeze.
    mod = pack({"elements/imp.toml": text})
    result = yoyo("teach", "imp", "--pack", mod, "--refine", "--seconds", 0)
    assert (result["landed"], result["written"], result["furthest"]) == (0, False, 1)
    assert result["saw"] == ["Y+ F+"]
    assert (mod / "elements" / "imp.toml").read_text(encoding="utf-8") == text


def test_a_script_that_came_from_another_process_is_written_without_its_defaults(content):
    travelled = pickle.loads(pickle.dumps(content.elements["trapeze"]))
    assert steps_of(travelled) == steps_of(content.elements["trapeze"])
    assert not any({"wheel", "watch", "by"} & step.keys() for step in steps_of(travelled))
