import pytest

from components.command import ticks
from components.events import PhysicsEvent
from components.yoyo import HELD
from game.choices import Choices, complete
from game.performer.styles import control_for, hands_of
from game.performer.trials import varied
from game.staging import build
from systems.chance import uniform
from tests.support import finish, kinds, landed, play

SEEDS = range(6)


def assisted(content, division, seed=0):
    *stage, _ = varied(content, complete(content, Choices(division=division, left_handed=seed % 2 == 1)), 0.15, seed)
    hands = hands_of(build(*stage), "assisted")
    play(hands, 0.8)
    return hands


def holding(hands, seconds, **held):
    for name, value in held.items():
        setattr(hands, name, value)
    return play(hands, seconds)


def thrown(hands, to_the_side=True):
    hands.buttons.press()
    play(hands, 0.55)
    hands.buttons.swing = -hands.pilot.string.sense * to_the_side
    hands.buttons.release()
    hands.buttons.swing = 0
    return play(hands, 0.45)


def looped(hands, buttons=("throw_finger",), tugs=3, seed=0):
    """Press up to 50 ms after each yo-yo reaches the end of its string, and hold on until it has gone round."""
    events, entities = [], dict(zip(("throw_finger", "free_finger"), hands.pilot.simulation.strings, strict=True))
    changes = {button: {0: True, 8: False} for button in buttons}
    for tick in range(ticks(4)):
        for button, due in changes.items():
            setattr(hands, button, due.get(tick, getattr(hands, button)))
        events += (new := hands.pilot.simulation.step(hands.command()))
        for button, due in changes.items():
            seen = [each.kind for each in new if isinstance(each, PhysicsEvent) and each.yoyo == entities[button].yoyo]
            if "unwound" in seen and (done := sum(due.values())) <= tugs:
                due[press := tick + 1 + ticks(0.05 * uniform(seed, done))] = True
                due.update({press + 8: False} if done == tugs else {})
            if "regenerated" in seen:
                due[tick + ticks(0.12)] = False
    return events


@pytest.mark.parametrize(("lowered", "element"), [(0.0, "inside-loop"), (0.35, "hop-the-fence")])
def test_a_hand_loops_outwards_and_when_lowered_downwards(content, lowered, element):
    def attempt(seed):
        hands = assisted(content, "2A", seed)
        holding(hands, 0.3, throw_place=(hands.throw_place[0], hands.throw_place[1] - lowered))
        return element in landed(looped(hands, seed=seed))

    assert sum(map(attempt, SEEDS)) >= 5


def test_both_hands_loop_each_by_its_own_button(content):
    assert "two-hand-loops" in landed(looped(assisted(content, "2A"), ("throw_finger", "free_finger")))


def test_a_button_that_is_only_held_throws_once_and_earns_nothing(content):
    hands = assisted(content, "2A")
    events = holding(hands, 4, throw_finger=True)
    assert kinds(events).count("thrown") == 1
    assert not any(content.elements[name].clicks for name in landed(events))


@pytest.mark.parametrize(
    ("division", "mount", "hop"), [("3A", "two-hand-trapeze", "two-hand-hop"), ("4A", "offstring-mount", "toss")]
)
def test_a_mount_a_hop_and_the_way_home(content, division, mount, hop):
    def attempt(seed):
        hands = assisted(content, division, seed)
        events = thrown(hands) + holding(hands, 2.4, free_finger=division == "3A", catch_run=-1)
        events += holding(hands, 0.6, catch_run=0) + holding(hands, 0.4, spreading=True)
        events += holding(hands, 1.6, spreading=False, catch_run=-1)
        hands.pilot.go_home()
        events += finish(hands)
        return landed(events).count(mount) == 1 and hop in landed(events) and hands.pilot.yoyo.state == HELD

    assert sum(map(attempt, SEEDS)) >= 5


@pytest.mark.parametrize("division", ["3A", "4A"])
def test_nothing_mounts_with_no_catch(content, division):
    hands = assisted(content, division)
    assert "mounted" not in kinds(thrown(hands) + holding(hands, 2.4, free_finger=division == "3A"))


def test_the_weight_is_tossed_by_a_lift_of_the_hand_and_taken_again(content):
    def attempt(seed):
        hands = assisted(content, "5A", seed)
        thrown(hands, to_the_side=False)
        x, y = hands.throw_place
        holding(hands, 2, throw_place=(x, y - 0.2))
        events = holding(hands, 0.15, throw_place=(x, y + 0.4)) + holding(hands, 0.4, casting=True, throw_place=(x, y))
        return "aerial" in landed(events + holding(hands, 1.5, casting=False))

    assert sum(map(attempt, SEEDS)) >= 5


def test_free_hands_are_for_one_tied_string_and_the_rest_are_assisted(content):
    rules = content.rules["iyyf-2026"]
    assert [control_for(rules, division, "free") for division in rules.divisions] == ["free", *["assisted"] * 4]
