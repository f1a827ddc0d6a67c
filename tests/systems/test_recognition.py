"""The recogniser on its own, fed paths and events with no physics behind them."""

import pytest

from components.events import Landed, Missed, PhysicsEvent
from game.packs.loading import load
from systems.recognition.combos import link_combos
from systems.recognition.matching import recognise
from tests.support import built


class Judges:
    def __init__(self, content, plane="side", **choices):
        self.simulation = built(content, **choices)
        self.simulation.yoyos[0].front = plane == "front"
        self.string, self.verdicts = self.simulation.strings[0], []

    def see(self, *things):
        """Return all verdicts after these things. Each is a path, a (kind, value, sense) or a number of idle ticks."""
        state = self.simulation.round_state
        for thing in things:
            for _ in range(thing if isinstance(thing, int) else 1):
                state.tick, state.events = state.tick + 1, []
                if isinstance(thing, str):
                    self.string.path = thing
                    self.simulation.kernel.world.paths[0].text = thing.encode()
                    state.events.append(PhysicsEvent("laced", self.string.yoyo))
                elif isinstance(thing, tuple):
                    state.events.append(PhysicsEvent(thing[0], self.string.yoyo, *thing[1:]))
                recognise(state)
                link_combos(state)
                self.verdicts += [event for event in state.events if isinstance(event, Landed | Missed)]
        return [(f"+{v.clicks} " if isinstance(v, Landed) else "miss ") + v.element for v in self.verdicts]


TRAPEZE = ("", "F+", "Y+ F+", 24)
HOP = ("F+", ("peaked", 0.5), "Y+ F+", 24)


def test_a_mount_counts_once_it_has_been_held(content):
    judges = Judges(content)
    assert judges.see("", "F+", "Y+ F+", 23) == []
    assert judges.see(1) == ["+1 trapeze"]
    assert judges.verdicts[0].tick == 3
    assert judges.see(600) == ["+1 trapeze"]


def test_a_landing_may_bounce(content):
    assert Judges(content).see("", "F+", "Y+ F+", 5, "F+", "Y+ F+", 24, 400) == ["+1 trapeze"]


def test_a_side_mount_is_not_seen_in_the_front_plane(content):
    assert Judges(content, "front").see(*TRAPEZE) == []


@pytest.mark.parametrize(
    "ending", [[""], [("dropped",), ""], [400], [("snagged",), ""], ["F+ T+", "F+ T+ F+", ("dropped",), ""]]
)
def test_failing_after_the_commitment_is_one_miss_however_many_elements_began_so(content, ending):
    verdicts = Judges(content).see("", "F+", *ending, 500)
    assert [verdict.split()[0] for verdict in verdicts] == ["miss"]


def test_the_miss_is_of_the_element_that_came_nearest(content):
    assert Judges(content).see("", "F+", "F+ T+", "F+ T+ F+", "F+ T+ F+ T+", "F+ T+ F+ T+ F+", ("dropped",), "") == [
        "miss triple-or-nothing"
    ]
    lost_hop = ("F+", ("peaked", 0.5), ("dropped",), "", 400)  # It could still be a whip or a grind for a while.
    assert Judges(content).see(*TRAPEZE, *lost_hop) == ["+1 trapeze", "miss eli-hop"]


def test_slow_hops_are_not_a_missed_speed_combo(content):
    verdicts = Judges(content).see(*TRAPEZE, *HOP, *HOP, ("swung", 0.2, 1), *HOP, 400)
    assert verdicts == ["+1 trapeze", *[verdicts[1]] * 3]
    assert verdicts[1].endswith(" eli-hop")


def test_a_regeneration_after_a_bounce_is_not_also_a_missed_bind(content):
    bounce = ("Y+", 400, "Y+ F+", 5, "Y+", 50)
    out = (("bound",), "", 30, ("regenerated",), 30, ("unwound",), 30, ("peaked", 0.5), 30)
    assert Judges(content, division="4A").see(*bounce, *out, "Y+", 60) == ["+3 offstring-regeneration"]


def test_going_on_to_a_longer_element_is_no_miss(content):
    assert Judges(content).see("", "F+", "F+ T+", "F+ T+ F+", "F+ T+ Y+ F+", 500) == ["+2 double-or-nothing"]


@pytest.mark.parametrize(("height", "seen"), [(0.35, ["+1 eli-hop"]), (0.34, [])])
def test_a_hop_has_to_be_high_enough(content, height, seen):
    assert Judges(content).see(*TRAPEZE, "F+", ("peaked", height), "Y+ F+", 500)[1:] == seen


@pytest.mark.parametrize(("wait", "verdict"), [(119, "+1 eli-hop"), (120, "miss eli-hop")])
def test_a_step_has_until_its_limit_and_not_a_tick_more(content, wait, verdict):
    assert Judges(content).see(*TRAPEZE, "F+", ("peaked", 0.5), wait, "Y+ F+", 500)[1:] == [verdict]


def test_a_dismount_is_recognised_and_earns_nothing(content):
    assert Judges(content).see(*TRAPEZE, "F+", "", 500) == ["+1 trapeze", "+0 dismount"]


@pytest.mark.parametrize(("senses", "seen"), [((1, 1, 1), ["+1 thrice"]), ((1, 1), []), ((1, -1, 1), [])])
def test_repeated_events_are_counted_in_their_own_sense(pack, senses, seen):
    thrice = 'name = "Thrice"\nclicks = 1\npattern = [{at = "open"}, {event = "neared", sense = 1, times = 3}]'
    content = load([pack({"elements/thrice.toml": thrice})]).content
    assert Judges(content).see("", *[("neared", 1.0, sense) for sense in senses], 200) == seen


def test_a_mount_with_no_name_earns_one_click_under_its_path(content):
    judges = Judges(content)
    assert judges.see("", "Y- G+ T-", 600) == []  # it never landed: a finger was only taken away
    assert judges.see("", ("mounted", 0.0, 0), "Y- G+ T-", 71) == []
    assert judges.see(500) == ["+1 Y- G+ T-"]


def test_the_latest_pack_wins_one_motion(pack):
    content = load([pack({"elements/a-copy.toml": 'extends = "trapeze"\nclicks = 2'})]).content
    assert Judges(content).see(*TRAPEZE, 100) == ["+2 a-copy"]


def test_the_more_specific_pattern_wins_over_a_later_one(pack):
    vague = 'name = "Vague"\nclicks = 5\npattern = [{at = "open"}, {at = "trapeze", hold = 0.2, via = ["*"]}]'
    assert Judges(load([pack({"elements/vague.toml": vague})]).content).see(*TRAPEZE, 100) == ["+1 trapeze"]


def test_a_longer_pattern_pays_only_what_its_parts_have_not(pack):
    steps = '{at = "trapeze"}, {at = "F+"}, {at = "trapeze", hold = 0.2}, {at = "F+"}, {at = "trapeze", hold = 0.3}'
    content = load([pack({"elements/twice.toml": f'name = "Twice"\nclicks = 3\npattern = [{steps}]'})]).content
    assert Judges(content).see(*TRAPEZE, *HOP, *HOP, 20)[1:] == ["+1 eli-hop", "+1 eli-hop", "+1 twice"]


@pytest.mark.parametrize(
    ("between", "bonus"), [((), True), ((400,), False), (("F+", ("peaked", 0.5), 150, "Y+ F+"), False)]
)
def test_a_combo_adds_its_clicks_when_its_parts_follow_at_once(pack, between, bonus):
    steps = '{at = "open"}, {landed = "trapeze"}, {landed = "eli-hop"}, {at = "trapeze"}'
    combo = f'name = "Two"\nclicks = 2\npattern = [{steps}]'
    verdicts = Judges(load([pack({"elements/two.toml": combo})]).content).see(*TRAPEZE, *between, *HOP)
    assert verdicts[-2:] == ["+1 eli-hop", "+2 two"] if bonus else verdicts[-1] == "+1 eli-hop"


def judges_of(pack, steps):
    return Judges(load([pack({"elements/mine.toml": f'name = "Mine"\nclicks = 5\npattern = [{steps}]'})]).content)


def test_a_repeat_needs_every_time_round(pack):
    steps = '{at = "trapeze"}, {at = "F+"}, {at = "trapeze", hold = 0.2, repeat = {steps = 2, times = 3}}'
    judges = judges_of(pack, steps)
    assert "mine" not in " ".join(judges.see(*TRAPEZE, *HOP, *HOP))
    assert judges.see(*HOP)[-1] == "+3 mine"


@pytest.mark.parametrize(
    ("repeat", "why"), [("steps = 2, times = 2", "at most 1 steps"), ("steps = 1, times = 32", "limit of 64")]
)
def test_a_repeat_that_cannot_be_written_out_is_refused(pack, yoyo, repeat, why):
    steps = '{at = "trapeze"}' + f', {{event = "swung", repeat = {{{repeat}}}}}' * 2
    mod = pack({"elements/mine.toml": f'name = "Mine"\npattern = [{steps}]'})
    assert why in yoyo("check", mod, code=1)["faults"][0]["message"]


def test_an_event_can_be_asked_for_while_mounted(pack):
    judges = judges_of(pack, '{at = "trapeze"}, {event = "swung", times = 2, mounted = true, via = ["F+"]}')
    assert judges.see(*TRAPEZE, ("swung",), "F+", ("swung",)) == ["+1 trapeze"]
    assert judges.see("Y+ F+", ("swung",))[-1] == "+5 mine"


@pytest.mark.parametrize(
    ("pose", "free_hand"),
    [("crossed", (-0.2, 0.0)), ("stacked", (0.05, 0.2)), ("together", (0.1, 0.0)), ("apart", (0.5, 0.0))],
)
def test_a_step_waits_for_the_pose_that_it_asks_for(pack, pose, free_hand):
    judges = judges_of(pack, f'{{at = "trapeze"}}, {{event = "swung"}}, {{at = "trapeze", hands = "{pose}"}}')
    throw, free = judges.simulation.kernel.world.channels.hands
    throw.position, free.position = (0.0, 0.0), (0.3, 0.0)
    assert judges.see(*TRAPEZE, ("swung",), 30) == ["+1 trapeze"]
    free.position = free_hand
    assert judges.see(1)[-1] == "+5 mine"
