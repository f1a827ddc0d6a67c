"""The kit's offers and its queue, and the simulated people who play it."""

import pytest
from msgspec.structs import replace

from game.performer.guided import Guided
from game.performer.kit import is_combo_waiting, kit_of, play_combo
from game.performer.offers import offer_of
from game.performer.routes import HOME
from game.scoring.judging import score_of
from tests.support import at_rest_in, bot_round, play


@pytest.fixture
def guided(content):
    pilot = at_rest_in(content, "breakaway", "trapeze")
    return Guided(pilot.simulation, pilot=pilot)


def test_a_kit_keeps_its_slots_when_a_combo_is_unknown_or_of_another_division(content):
    other = next(name for name, each in content.combos.items() if each.division == "4A")
    kit = kit_of(content.combos, "1A", ["gone", other, "short-fuse"])
    assert kit == (None, None, content.combos["short-fuse"], *[None] * 5)


def test_a_second_flick_replaces_the_waiting_combo_and_not_the_playing_one(content, guided):
    pilot, (first, second, third) = guided.pilot, (guided.kit[slot] for slot in (1, 3, 5))
    play_combo(pilot, first)
    play(guided, 1.2)
    assert not is_combo_waiting(pilot)
    play_combo(pilot, second)
    play_combo(pilot, third)
    assert (pilot.planner.current, *pilot.planner.queue) == (*first.elements, *third.elements)


def test_an_offer_pays_less_for_a_repeat_and_warns_when_the_spin_would_not_last(guided):
    pilot, combo = guided.pilot, guided.pilot.content.combos["short-fuse"]
    fresh = offer_of(pilot, combo)
    play_combo(pilot, combo)
    repeat = offer_of(pilot, combo)
    assert 0.09 * fresh.pay < repeat.pay <= 0.1 * fresh.pay  # a tenth, less a little for an overused family
    assert fresh.spin_needed < 1 < repeat.spin_needed
    pilot.queue_way_home()
    assert pilot.destination() == HOME
    assert offer_of(pilot, combo).spin_needed < 1


def test_reading_the_kit_beats_flicking_at_random(content):
    def final(bot):
        exact = replace(content.bots[bot], timing_error=0.0)
        return score_of(bot_round(content, exact, seed=1), bot).final

    assert final("human") > final("masher") + 10


def test_pressing_with_the_music_misses_nothing(content):
    log = bot_round(content, "listener", round="wildcard", seed=3).log
    assert (len(log.credits) > 15, log.misses) == (True, ())
