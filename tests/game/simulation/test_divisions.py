from itertools import islice
from math import dist

import pytest

from components.command import Command, ticks
from components.events import Missed
from components.yoyo import HELD
from game.performer.guided import Guided
from game.performer.pilot import Pilot
from game.replay.container import read
from game.replay.playback import Playback
from tests.support import (
    THOROUGH,
    built,
    channels,
    finish,
    kinds,
    landed,
    penalties,
    performed,
    play,
    random_commands,
    with_constants,
)

DIVISIONS = ["2A", "3A", "4A", "5A"]


@pytest.mark.parametrize("division", DIVISIONS)
def test_the_pro_bot_plays_each_division_and_its_replay_verifies_and_plays(content, yoyo, tmp_path, division):
    result = yoyo("run", "--division", division, "--round", "prelim", "--bot", "pro", "--save", tmp_path / "a.yoyo")
    own = [
        each
        for each in result["elements"]
        if each["landed"] and each["clicks"] and getattr(content.elements.get(each["id"]), "division", None) == division
    ]
    assert len(own) >= 10
    assert yoyo("verify", tmp_path / "a.yoyo")["verified"]
    assert len(Playback(read(tmp_path / "a.yoyo")).scene(1000).pose.yoyos) == len(
        content.rules["iyyf-2026"].divisions[division].strings
    )


def energy(simulation):
    world, total = simulation.kernel.world, 0.0
    for yoyo in simulation.yoyos:
        total += (
            yoyo.gear.mass * ((yoyo.velocity.x**2 + yoyo.velocity.y**2) / 2 + 9.80665 * yoyo.position.y)
            + yoyo.gear.inertia * yoyo.spin**2 / 2
        )
        total += 3000 * world.strings[yoyo.slot].stretch ** 2 / 2
        weight = world.channels.yoyos[yoyo.slot]
        total += 0.01 * ((weight.start_velocity.x**2 + weight.start_velocity.y**2) / 2 + 9.80665 * weight.start.y)
    return total


def gains_with_still_hands(content, division, seconds):
    """Random hands freeze every third second. A hand that a tangle has held back moves on when freed, and does work."""
    simulation, commands, gains = built(content, division=division), random_commands(5), []
    for _ in range(seconds // 3):
        for command in islice(commands, ticks(1.5)):
            simulation.step(command)
        still = Command(tuple(hand._replace(throw_speed=0) for hand in command.hands))
        for _ in range(ticks(0.7)):
            simulation.step(still)
        before, poses = energy(simulation), [simulation.pose()]
        for _ in range(ticks(0.8)):
            simulation.step(still)
            poses.append(simulation.pose())
        tips = [[place for hand in pose.hands for place in (*hand.position, *hand.thumb_tip)] for pose in poses]
        is_lifted = any(yoyo.state == HELD for pose in poses for yoyo in pose.yoyos)  # into the palm, once caught
        if not is_lifted and max(dist(tips[0], each) for each in tips) < 1e-4:
            gains.append(energy(simulation) - before)
    return gains


@pytest.mark.parametrize("division", ["1A", *DIVISIONS])
def test_random_hands_stay_finite_and_still_hands_add_no_energy(content, division):
    gains = gains_with_still_hands(content, division, seconds := 1002 if THOROUGH else 300)
    assert len(gains) > seconds / 10
    assert max(gains) < 0.005


def test_deductions_and_misses_count_for_each_yoyo(content):
    guided = Guided(built(content, division="3A"))
    events = finish(guided, "double-breakaway", "two-hand-trapeze") + play(guided, 0.5)
    assert sum(isinstance(event, Missed) for event in events) == 2
    guided.buttons.reset()
    assert penalties(play(guided, 0.1)) == ["discard", "discard"]


def test_one_hand_alone_does_not_land_a_two_handed_element(content):
    assert "milk-the-cow" not in landed(finish(performed(content, division="2A"), "hop-the-fence"))
    assert landed(finish(performed(content, division="2A"), "milk-the-cow")) == ["milk-the-cow"]


def test_a_loop_dies_without_the_players_tugs(content):
    guided = Guided(built(content, division="2A"))
    assert "hop-the-fence" not in landed(finish(guided, "hop-the-fence"))
    assert guided.pilot.string.path == ""


def test_a_missed_offstring_yoyo_rolls_away_and_is_one_discard(content):
    guided = Guided(built(content, division="4A"))
    events = finish(guided, "offstring-mount") + play(guided, 2)
    assert abs(guided.pilot.yoyo.position.x) > 1
    guided.buttons.reset()
    assert penalties(events + play(guided, 0.1)) == ["discard"]


def test_a_counterweight_that_is_let_go_falls_with_its_yoyo(content):
    pilot = performed(content, "sleeper", division="5A")
    let_go = Command(tuple(hand._replace(release=1) for hand in pilot.command().hands))
    assert penalties([event for _ in range(120) for event in pilot.simulation.step(let_go)]) == ["discard"]


def test_a_loop_in_a_1a_round_is_seen_and_scores_nothing(content):
    pilot = performed(content, "hop-the-fence", yoyo="loop-classic")
    assert [(credit.worth, credit.note) for credit in pilot.simulation.log.credits] == [(0, "out of division")]


def test_styles_meet_in_an_open_round(yoyo):
    result = yoyo("run", "--round", "wildcard", "--rivals", 5, "--open")
    assert sorted(each["division"] for each in result["standings"]) == ["1A", "1A", *DIVISIONS]


def test_a_tied_yoyo_thrown_upwards_is_no_attempt_at_an_offstring_mount(content):
    pilot = Pilot(built(content))
    pilot.hands.start(content.elements["offstring-mount"].script[:2], 4.5)
    events = play(pilot, 6)
    assert "unwound" in kinds(events)
    assert [event for event in events if isinstance(event, Missed)] == []


def test_a_weight_is_taken_back_only_from_within_the_hands_grasp(content):
    pilot = performed(content, "sleeper", division="5A")
    holding = pilot.command()  # it moves off towards the yo-yo, so that taking the weight would not yank the string
    moved_off = Command(tuple(hand._replace(release=1, x=hand.x + 1500, y=hand.y - 6000) for hand in holding.hands))
    for _ in range(ticks(0.2)):
        pilot.simulation.step(moved_off)
    pilot.simulation.step(Command(tuple(hand._replace(release=0) for hand in moved_off.hands)))
    assert pilot.string.path == "W"


def test_with_the_weight_let_go_the_two_bodies_share_one_momentum(content):
    pilot = performed(with_constants(content, air_drag=0.0), "sleeper", division="5A")
    whip = Command(tuple(hand._replace(x=hand.x + 5000, y=hand.y + 3000) for hand in pilot.command().hands))
    for _ in range(ticks(0.1)):
        pilot.simulation.step(whip)
    let_go, momenta, speeds = Command(tuple(hand._replace(release=1) for hand in whip.hands)), [], []
    for _ in range(ticks(0.25)):
        pilot.simulation.step(let_go)
        speeds.append(channels(pilot).start_velocity.x)
        momenta.append(pilot.yoyo.gear.mass * pilot.yoyo.velocity.x + 0.01 * speeds[-1])
    assert max(speeds) - min(speeds) > 0.1
    assert momenta[-1] == pytest.approx(momenta[0], abs=1e-9)
