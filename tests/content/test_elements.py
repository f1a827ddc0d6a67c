"""The base pack's elements land, are told apart by the judges, and join up into a repertoire."""

from collections import Counter
from itertools import pairwise

import pytest
from msgspec.structs import replace

from components.command import TICK_RATE, ticks
from components.definitions.elements import ScriptStep
from components.events import Landed
from game.authoring.exploring.difficulty import clicks_for
from game.choices import Choices
from game.packs.loading import load
from game.performer.routes import HOME
from game.performer.trials import routes_for, try_elements
from tests.support import kinds, landed

BASE = load().content.elements
STARTS = {(each.division, each.start, each.plane, each.yoyo, each.opens_with): name for name, each in BASE.items()}


class HasLanded(Exception):
    """This ends a trial as soon as its outcome is known."""


def lands(content, name, seed):
    def watch(pilot):
        if (events := pilot.round_state.events) and name in landed(events):
            raise HasLanded

    try:
        try_elements(content, [name], Choices(left_handed=seed % 2 == 1), 0.15, seed, watch)
    except HasLanded:
        return True
    return False


@pytest.mark.parametrize("name", BASE)
def test_each_element_lands_from_a_wound_yoyo_with_either_hand(content, name):
    """At most one of a few trials may fail. tools/repertoire.py runs the full hundred."""
    needed, outcomes = 5 if content.elements[name].named else 2, []
    while outcomes.count(True) < needed and outcomes.count(False) < 2:
        seed = len(outcomes)
        outcomes.append(lands(content, name, seed))
    assert outcomes.count(True) == needed


@pytest.mark.parametrize("name", STARTS.values())
def test_from_each_start_a_script_of_still_hands_is_attempted_and_no_element_is_recognised(content, name):
    still, seen = replace(content.elements[name], script=(ScriptStep(seconds=3, via=("*",)),)), []

    def watch(pilot):
        # The element before this one may still be judged in the first 40 ticks.
        if pilot.planner.current == name and pilot.round_state.tick > pilot.planner.began + 40:
            landings = [event for event in pilot.round_state.events if isinstance(event, Landed)]
            seen.append([each.element for each in landings if content.elements[each.element].start != HOME.path])

    trial = try_elements(replace(content, elements=content.elements | {name: still}), [name], Choices(), observe=watch)
    assert seen and not any(seen)
    assert name not in trial.recognised


def test_every_element_has_a_description_and_a_source(content):
    assert [
        name
        for name, element in content.elements.items()
        if not element.description or "pattern" not in element.sources
    ] == []


@pytest.mark.parametrize("kind", ["elements", "formations"])
def test_no_two_have_the_same_name(content, kind):
    names = Counter(each.name.casefold() for each in getattr(content, kind).values())
    assert [name for name, times in names.items() if times > 1] == []


def test_there_are_enough_elements_and_no_two_in_a_division_are_the_same_motion(content):
    motions = [
        (each.division, each.plane, each.together > 0, each.patterns)
        for each in content.elements.values()
        if not each.parts
    ]
    assert len(set(motions)) == len(motions)
    counts = Counter(each.division for each in content.elements.values() if each.clicks)
    least = {"1A": 200, "2A": 25, "3A": 25, "4A": 25, "5A": 25}
    assert all(counts[division] >= least[division] for division in least), counts
    assert sum(rung.element is not None for rung in content.rules["sport-ladder"].rounds["ladder"].ladder.rungs) >= 24


def test_every_1a_mount_has_two_ways_on_from_elsewhere_and_a_way_home(content):
    routes = routes_for(content, [], Choices())
    mounts = [spot for spot in routes.ways_from(HOME) if "Y" in spot.path]
    assert len(mounts) >= 40
    for mount in mounts:
        assert sum(each.end == mount.path != each.start and not each.parts for each in routes.elements.values()) >= 2, (
            mount
        )
        assert routes.way_home(mount)


def test_a_found_move_has_the_clicks_that_its_pattern_gives(content):
    found = [each for each in content.elements.values() if "found by search" in each.sources["pattern"].source]
    assert len(found) > 150
    assert not any(each.named for each in found)
    assert [each.name for each in found if each.clicks != (0 if "dismount" in each.tags else clicks_for(each))] == []


def test_a_packs_own_trick_is_seen_in_place_of_a_nameless_move_with_a_longer_pattern(content, pack):
    name, move = next(
        (name, each)
        for name, each in content.elements.items()
        if (each.start, each.division, each.gives_way) == ("Y+ F+", "1A", True)
        if len(each.pattern) > 2 and each.plane != "front"
    )
    steps = f'{{ at = "trapeze" }}, {{ at = "{move.end}", via = ["*"], drop = true, hold = 0.2 }}'
    modded = load([pack({"elements/mine.toml": f'name = "Mine"\nclicks = 1\npattern = [{steps}]'})]).content
    assert [try_elements(each, [name], Choices()).recognised[-1] for each in (content, modded)] == [name, "mine"]


def test_a_pack_may_use_the_id_of_a_nameless_formation_for_another_path(content, pack):
    text = 'name = "Mine"\npath = "G+ Y+ G+"\nthrow_hand = [0, 0]\nfree_hand = [0.2, 0]'
    files = {f"formations/{name}.toml": text for name, each in content.formations.items() if not each.named}
    library = load([pack(files)])
    assert len(files) > 20 and not library.left_out
    assert library.content.elements == content.elements


@pytest.mark.parametrize(("name", "seconds"), [("spirit-bomb", 5), ("gerbil", 4.2), ("throwhand-grind", 3)])
def test_the_long_classics_are_brisk(content, name, seconds):
    assert len(poses_during(content, name)) < ticks(seconds)


def test_the_back_wrap_roll_goes_over_the_free_finger_once(content):
    poses = poses_during(content, "back-wrap-roll")
    places = [pose.yoyos[0].position - pose.hands[1 - pose.yoyos[0].hand].position for pose in poses]
    assert sum(now.y > 0 and was.x * now.x < 0 for was, now in pairwise(places)) == 1


def poses_during(content, name):
    poses = []

    def watch(pilot):
        if pilot.planner.current == name:
            poses.append(pilot.simulation.pose())

    assert name in try_elements(content, [name], Choices(), observe=watch).recognised
    return poses


def test_no_loop_beats_its_record(content):
    paced = [name for name, element in content.elements.items() if element.record_seconds and not element.together]
    assert len(paced) >= 2
    for name in paced:
        first, second, *_ = ticks_of_passes(content, name)
        assert (second - first) / TICK_RATE >= content.elements[name].record_seconds


def ticks_of_passes(content, name):
    seen = []

    def watch(pilot):
        seen.extend([pilot.round_state.tick] * kinds(pilot.round_state.events).count("regenerated"))

    try_elements(content, [name], Choices(), observe=watch)
    return seen
