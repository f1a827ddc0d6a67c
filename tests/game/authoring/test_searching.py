"""These tests cover the searches of `teach`. Their clocks count tries, and not seconds."""

import tomllib
from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

from game.authoring.guessing.borrowing import steps_of
from game.authoring.guessing.sketch import sketch
from game.authoring.local_search import locally_improved
from game.authoring.search import grades, script_of
from game.authoring.segments import learn_by_segments, stops_of
from game.authoring.trials.start_states import start_states
from game.packs.loading import BASE

HOP = (
    (BASE / "elements" / "eli-hop.toml")
    .read_text(encoding="utf-8")
    .partition("script = [")[2]
    .split("\n]")[0]
    .splitlines()
)
STACK = "{ throw_hand = [-0.04, 0.26], free_hand = [0.04, -0.06], seconds = 0.4, brake = 0.02, until.after = 0.5 }"
STACKED = "\n".join(['extends = "eli-hop"', "script = [", *HOP, STACK, "]"])  # an Eli Hop that then stacks the hands


def for_tries(tries):
    made = count()
    return lambda: next(made) < tries


def landings(content, name, steps, starts):
    return sum(grade.landed for grade in grades(content, name, steps, starts))


def test_a_long_trick_is_cut_into_segments_at_its_mounts(content):
    assert stops_of(content, "black-hops") == [0, 2, 4, 6]
    assert stops_of(content, "eli-hop") == [0, 3]


def test_a_trick_that_nobody_has_scripted_is_learnt_a_segment_at_a_time(content):
    hops = content.elements["black-hops"]
    shorter = replace(hops, pattern=hops.pattern[:5], script=())
    stocked = replace(content, elements=content.elements | {"two-hops": shorter})
    del stocked.elements["black-hops"]
    starts = list(start_states(stocked, "two-hops", 0, 1))
    steps = learn_by_segments(stocked, "two-hops", starts, Random(0), for_tries(3000))
    assert landings(stocked, "two-hops", steps, starts) == 1


def test_a_local_search_makes_a_script_land_where_it_failed(content):
    steps, starts = steps_of(content.elements["eli-hop"]), list(start_states(content, "eli-hop", 0, 8))
    steps[1]["seconds"] = 0.11  # rather too gentle a pop
    before = landings(content, "eli-hop", steps, starts)
    assert before < landings(
        content, "eli-hop", locally_improved(content, "eli-hop", steps, starts, 0, for_tries(40)), starts
    )


@pytest.mark.parametrize(("name", "event"), [("plastic-whip", "whipped"), ("throwhand-grind", "perched")])
def test_a_sketch_of_a_whip_or_a_grind_stills_the_yoyo_and_then_waits_for_its_event(content, name, event):
    script = script_of(content, name, sketch(content, replace(content.elements[name], script=())))
    assert script[0].brake
    assert [step.until.event for step in script if step.until].count(event) == 1


def test_a_script_that_lands_only_now_and_then_is_a_failure(pack, yoyo):
    # An Eli Hop peaks at about this height, so only some of the varied trials reach it.
    higher = '{event = "peaked", least = 0.47, commit = true}'
    text = (
        f'extends = "eli-hop"\npattern = [{{at = "trapeze"}}, {{at = "F+"}}, {higher}, {{at = "trapeze", hold = 0.2}}]'
    )
    mod = pack({"elements/high.toml": text})
    result = yoyo("teach", "high", "--pack", mod, "--refine", "--seconds", 0)
    assert 0 < result["landed"] < 15
    assert not result["written"]
    assert (mod / "elements" / "high.toml").read_text(encoding="utf-8") == text


def test_refining_keeps_stacked_hands_stacked(pack, yoyo, monkeypatch):
    monkeypatch.setattr("game.cli.commands.teach.cores", lambda: 1)
    monkeypatch.setattr("game.authoring.teacher.monotonic", count().__next__)
    mod = pack({"elements/eli-hop.toml": STACKED})
    assert yoyo("teach", "eli-hop", "--pack", mod, "--refine", "--seconds", 32)["written"]
    script = tomllib.loads((mod / "elements" / "eli-hop.toml").read_text(encoding="utf-8"))["script"]
    assert script != tomllib.loads(STACKED)["script"]
    (throw_x, throw_y), (free_x, free_y) = script[-1]["throw_hand"], script[-1]["free_hand"]
    assert throw_y - free_y > 2 * abs(free_x - throw_x)  # which is stacked, to the judges


def test_a_search_on_two_cores_writes_a_script_that_lands(pack, yoyo, monkeypatch):
    monkeypatch.setattr("game.cli.commands.teach.cores", lambda: 2)
    mod = pack({"elements/eli-hop.toml": 'extends = "eli-hop"'})
    assert yoyo("teach", "eli-hop", "--pack", mod, "--refine", "--seconds", 1)["written"]
    assert "script" in tomllib.loads((mod / "elements" / "eli-hop.toml").read_text(encoding="utf-8"))
    assert yoyo("perform", "eli-hop", "--pack", mod)["landed"] == 1
