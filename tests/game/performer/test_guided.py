import pytest

from components.command import ticks
from components.events import Missed
from components.yoyo import HELD
from game.choices import Choices, complete
from game.performer.bots.bot import BotPlayer
from game.performer.guided import Guided
from game.performer.pilot import Pilot
from game.performer.timing.cues import WIDENING
from game.performer.trials import varied
from game.staging import build
from tests.support import at_the_controls, built, finish, kinds, landed, penalties, performed, play


def attempt(content, presses, seed=0):
    """Try a Trapeze. `presses` is given the ticks since the cue, and says whether the button goes down."""
    *state, power = varied(content, complete(content, Choices()), 0.15, seed)
    simulation = build(*state)
    guided, events = Guided(simulation, 1 / WIDENING["easy"], level="easy"), []  # One note, with its window as written.
    guided.pilot.follow(["breakaway", "trapeze"], power)
    cue = None
    for _ in range(ticks(3.5)):
        cue = guided.timing.next.tick if guided.timing.next else cue
        if guided.pilot.planner.current and presses(guided.pilot.round_state.tick - (cue or 1000)):
            guided.buttons.press()
        events += simulation.step(guided.command())
    return guided, events


def rate(content, presses):
    return sum("trapeze" in landed(attempt(content, presses, seed)[1]) for seed in range(10)) / 10


def test_a_catch_on_the_cue_lands(content):
    assert rate(content, lambda since: since == 0) == 1


@pytest.mark.parametrize(
    "presses",
    [lambda since: True, lambda since: since % 12 == 0, lambda since: since % 30 == 7,
     lambda since: since == -24, lambda since: since == 24, lambda since: False],
    ids=["held", "mashed", "mashed slowly", "200 ms early", "200 ms late", "never"],
)  # fmt: skip
def test_any_other_way_of_pressing_does_not(content, presses):
    assert rate(content, presses) < 0.2


@pytest.mark.parametrize(("since", "lands"), [(-14, False), (-13, True), (13, True), (14, False)])
def test_the_window_ends_where_the_element_says(content, since, lands):
    assert ticks(content.elements["trapeze"].catch_window / 2) == 13
    assert ("trapeze" in landed(attempt(content, lambda now: now == since)[1])) == lands


@pytest.mark.parametrize(("early", "counted"), [(72, True), (73, False)])
def test_a_press_long_before_the_cue_is_not_the_attempts_one_press(content, early, counted):
    assert ("trapeze" in landed(attempt(content, lambda since: since in (-early, 0))[1])) != counted


@pytest.mark.parametrize(
    ("since", "why"), [(18, "caught 150 ms late"), (-24, "caught 200 ms early"), (None, "no catch was pressed")]
)
def test_a_miss_costs_one_click_and_says_why(content, since, why):
    guided, events = attempt(content, lambda now: now == since)
    assert sum(isinstance(event, Missed) for event in events) == 1
    assert guided.pilot.why_failed == why
    assert guided.pilot.string.path == ""


def thrown(content, held_seconds, swing=0, **setup):
    guided = Guided(built(content, **setup))
    guided.buttons.press()
    play(guided, held_seconds)
    guided.buttons.swing = swing
    guided.buttons.release()
    guided.buttons.swing = 0
    return guided, play(guided, 1.6)


def test_holding_the_throw_builds_power_and_overholding_loses_it(content):
    tap, full, late = (abs(thrown(content, seconds)[0].pilot.yoyo.spin) for seconds in (0, 0.7, 1.05))
    assert tap < late < full


@pytest.mark.parametrize(
    ("swing", "left_handed", "throw"),
    [(0, False, "sleeper"), (-1, False, "breakaway"), (1, False, "reverse-breakaway"), (1, True, "breakaway")],
)
def test_a_swing_held_at_release_throws_to_that_side(content, swing, left_handed, throw):
    assert landed(thrown(content, 0.3, swing, left_handed=left_handed)[1]) == [throw]


def test_the_bind_button_finds_the_way_home_from_a_mount(content):
    pilot = performed(content, "breakaway", "double-or-nothing")
    pilot.go_home()
    assert "returned" in kinds(finish(pilot))


def test_the_tug_button_returns_a_responsive_yoyo(content):
    pilot = performed(content, "sleeper", yoyo="imperial")
    pilot.tug()
    assert "returned" in kinds(play(pilot, 2))


def test_a_queued_element_starts_on_the_tick_that_the_last_one_ends(content):
    pilot = Pilot(built(content))
    assert [pilot.choose(name) for name in ("breakaway", "eli-hop", "trapeze", "eli-hop")] == [True, False, True, True]
    doing = []
    while pilot.planner.queue:
        play(pilot, 1 / 120)
        doing.append(pilot.planner.current)
    assert None not in doing


def test_the_queue_is_as_long_as_the_feel_says(content):
    pilot = performed(content, "breakaway", "trapeze")
    assert [pilot.choose("eli-hop") for _ in range(5)] == [True] * 4 + [False]


def test_a_formation_can_be_held(content):
    pilot = performed(content, "breakaway", "trapeze")
    play(pilot, 8)
    assert "eli-hop" in landed(finish(pilot, "eli-hop"))


def test_reset_changes_a_live_yoyo_and_rewinds_a_dead_one(content):
    live = at_the_controls(performed(content, "sleeper"))
    live.buttons.reset()
    assert penalties(play(live, 0.1)) == ["discard"]
    dead = at_the_controls(performed(content, "sleeper", yoyo="imperial"))
    assert penalties(play(dead, 16)) == ["stop"]
    dead.buttons.reset()
    assert penalties(play(dead, 0.1)) == []
    assert dead.pilot.yoyo.state == HELD
    dead.pilot.choose("sleeper")
    assert "thrown" not in kinds(play(dead, 2.8))
    assert "thrown" in kinds(play(dead, 0.6))


def test_guided_hands_keep_the_yoyo_upright_where_a_demonstration_lets_it_lean(content):
    left, guided = performed(content, "sleeper"), at_the_controls(performed(content, "sleeper"))
    play(left, 12), play(guided, 12)
    assert abs(guided.pilot.yoyo.lean) < 0.07 < abs(left.yoyo.lean)


def test_the_lean_keys_correct_a_lean(content):
    guided = at_the_controls(pilot := performed(content, "sleeper"))
    play(pilot, 8)
    before, guided.buttons.lean = guided.pilot.yoyo.lean, -1
    play(guided, 0.3)
    assert 0 <= guided.pilot.yoyo.lean < before - 0.04


@pytest.mark.parametrize("division", ["1A", "3A"])
def test_a_twin_of_a_bot_in_mid_trick_plays_on_alike_and_leaves_the_original_alone(content, division):
    bot = BotPlayer(built(content, round="prelim", division=division), content.bots["club"], 1)
    while bot.guided.timing.next is None:
        play(bot, 1 / 120)
    twin = bot.twin(bot.simulation.fork())
    assert landed(play(twin, 12)) == landed(play(bot, 12)) != []
    assert twin.simulation.fingerprint() == bot.simulation.fingerprint()
