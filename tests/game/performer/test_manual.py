from itertools import islice

import pytest

from components.command import PER_METRE, ticks
from components.events import Credited, Missed, PhysicsEvent
from components.vector import Vec
from game.choices import Choices, complete
from game.performer.by_hand.manual import Manual
from game.performer.by_hand.touch import catch_offset
from game.performer.trials import varied
from game.staging import build
from systems.chance import normal, scatter
from tests.support import bot_round, built, finish, landed, play, random_commands


def swing_at_a_trapeze(content, assisted, seed=0, error=(0.0, 0.0), catch=-1, **setup):
    *stage, power = varied(content, complete(content, Choices(**setup)), 0.15, seed)
    manual = Manual(build(*stage), assisted)
    manual.pilot.power = power
    events = finish(manual, "breakaway")
    home, length = manual.aids.free_home, manual.pilot.string.length
    manual.free_place, manual.free_finger, manual.catch_run = (
        (home[0] + error[0] / length, home[1] + error[1] / length),
        True,
        catch,
    )
    return manual, events + play(manual, 2.0)


@pytest.mark.parametrize("left_handed", [False, True])
def test_assisted_hands_land_a_trapeze_with_two_centimetres_of_error(content, left_handed):
    errors = [(0.02 * normal(seed, 0), 0.02 * normal(seed, 1)) for seed in range(10)]
    attempts = [
        swing_at_a_trapeze(content, True, seed, error, left_handed=left_handed) for seed, error in enumerate(errors)
    ]
    assert sum("trapeze" in landed(events) for _, events in attempts) >= 8


def test_free_hands_get_no_help(content):
    manual, events = swing_at_a_trapeze(content, False)
    assert "trapeze" not in landed(events)
    assert manual.pilot.simulation.hands[1].position.x == pytest.approx(
        manual.free_place[0] * manual.pilot.string.length, abs=1e-3
    )


def test_free_hands_can_land_one_by_pulling_through_the_swing_and_closing(content):
    manual = Manual(built(content), assisted=False)
    events = finish(manual, "breakaway")
    manual.free_finger, manual.catch_run, manual.free_place = True, -1, (0.4, -0.1)
    for _ in range(ticks(2.5)):
        mounted, falling = "Y" in manual.pilot.string.path, manual.pilot.yoyo.position.x < -0.5
        manual.throw_place = (-0.2, 0.0) if mounted else (-0.36, -0.2) if falling else (-0.36, 0.05)
        manual.free_place = (0.25, -0.05) if mounted else manual.free_place
        events += manual.pilot.simulation.step(manual.command())
    assert "trapeze" in landed(events)


def test_an_assisted_spread_is_governed_into_a_hop(content):
    manual, _ = swing_at_a_trapeze(content, True)
    play(manual, 0.5)
    manual.spreading = True
    events = play(manual, 0.4)
    manual.spreading = False
    assert landed(events + play(manual, 1.2)) == ["eli-hop"]


@pytest.mark.parametrize(
    ("assisted", "error", "catch", "what", "change", "mended"),
    [
        (True, (0, 0), 0, "the catch was not held", "{catch}", (0, 0)),
        (True, (-0.45, 0.0), -1, "too slow to get over", "apart, and that one lower", (-0.36, -0.15)),
        (True, (0.36, -0.1), -1, "beyond the string's reach", "closer together", (0.05, -0.1)),
        (False, (-0.14, 0.3), -1, "below the free finger", "lower", (-0.14, -0.18)),
        (False, (-0.14, 0.0), -1, "too slow to get over", "lower", (-0.14, -0.18)),
    ],
)
def test_advice_says_what_happened_and_a_change_that_lands_it(content, assisted, error, catch, what, change, mended):
    manual, events = swing_at_a_trapeze(content, assisted, error=error, catch=catch)
    assert "trapeze" not in landed(events + play(manual, 1))
    assert what in manual.coach.advice.what
    assert change in manual.coach.advice.change
    manual, events = swing_at_a_trapeze(content, assisted, error=mended)
    assert ("trapeze" in landed(events), manual.coach.advice) == (True, None)


def test_every_swing_at_a_mount_lands_something_or_gets_advice(content):
    for seed in range(16):
        error = (0.4 * scatter(seed, 5), 0.35 * scatter(seed, 6))
        manual, events = swing_at_a_trapeze(content, bool(seed % 2), seed, error)
        has_scored = any(isinstance(event, Credited) and event.worth for event in events + play(manual, 3))
        assert has_scored or manual.coach.advice, error


def test_random_hands_earn_under_a_tenth_of_the_pro_bot(content):
    simulation, net = built(content), 0.0
    for command in islice(random_commands(9), ticks(120)):
        for event in simulation.step(command):
            net += event.worth if isinstance(event, Credited) else -isinstance(event, Missed)
    pro = bot_round(content).log
    assert net / 2 < (sum(credit.worth for credit in pro.credits) - len(pro.misses)) / 10


def test_a_twin_of_assisted_hands_keeps_their_cushion(content):
    manual, _ = swing_at_a_trapeze(content, True)
    twin = manual.twin(manual.pilot.simulation.fork())
    play(twin, 1)
    play(manual, 1)
    assert twin.pilot.string.path == "Y+ F+"
    assert twin.pilot.simulation.fingerprint() == manual.pilot.simulation.fingerprint()


def roughness_of_a_catch(content, assisted, held_seconds):
    """The same landing each time, with the catch pressed this long before it."""
    manual, _ = swing_at_a_trapeze(content, True)
    play(manual, 1)
    manual.assisted, manual.catch_run = assisted, 0
    play(manual, 0.5)
    manual.catch_run = -1
    play(manual, held_seconds)
    return abs(manual.command().hands[0].catch_offset)


def test_a_catch_is_rougher_the_longer_it_is_held_and_assisted_hands_halve_that(content):
    brief, long, helped = (roughness_of_a_catch(content, *how) for how in ((False, 0.1), (False, 2), (True, 2)))
    assert brief < 15 < helped < 0.6 * long < 60


def test_a_catch_is_rougher_the_faster_a_hand_moves(content):
    still, slow, hurried = (catch_offset(content.feel.hands, Vec(speed, 0), 0.1, False) for speed in (0, 0.3, 1))
    assert still < slow < hurried


def test_the_roughness_of_a_players_own_catch_reaches_the_physics(content):
    _, events = swing_at_a_trapeze(content, True)
    assert next(event.value for event in events if isinstance(event, PhysicsEvent) and event.kind == "mounted") > 0.01


def taken_over(content, assisted, *elements):
    manual = Manual(built(content), assisted)
    finish(manual, *elements)
    string = manual.pilot.string
    manual.throw_place, manual.free_place = (
        (hand.position.x / string.length, hand.position.y / string.length) for hand in manual.pilot.simulation.hands
    )
    return manual


@pytest.mark.parametrize("assisted", [False, True])
def test_drawing_the_throw_hand_away_with_the_slip_held_makes_a_triangle(content, assisted):
    manual = taken_over(content, assisted, "breakaway", "one-and-a-half-mount")
    manual.throw_finger = manual.free_finger = True
    play(manual, 1.0)
    manual.slipping, manual.throw_place = True, (manual.throw_place[0] + 0.05, manual.throw_place[1] + 0.1)
    assert landed(play(manual, 1.5)) == ["slip-to-triangle"]


@pytest.mark.parametrize("casts", [True, False])
def test_a_players_own_hands_whip_if_they_move_as_the_script_does_and_cast(content, casts):
    manual = Manual(built(content), assisted=False)
    finish(manual, "breakaway", "trapeze")
    guide = manual.pilot.twin(manual.pilot.simulation.fork())
    throw_arm, free_arm = manual.pilot.simulation.runner.state.followers[0].arms
    guide.follow(("iron-whip",), 1.0)
    events = []
    for _ in range(ticks(3)):
        command = guide.command()
        guide.simulation.step(command)
        throw, free = command.hands
        manual.throw_place, manual.free_place = place_for(throw_arm.place, throw), place_for(free_arm.place, free)
        manual.free_finger, manual.catch_run, manual.casting = bool(free.finger), throw.catch_run, casts and throw.cast
        events += manual.pilot.simulation.step(manual.command())
    assert ("iron-whip" in landed(events)) == casts


def place_for(now, command):
    """Return where to steer a hand so that it obeys a command. It goes a quarter of the way there in each tick."""
    x, y = (place / PER_METRE / 0.9 for place in (command.x, command.y))
    return now.x + (x - now.x) * 4, now.y + (y - now.y) * 4
