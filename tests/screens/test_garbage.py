"""The collector's long searches are kept out of play."""

import gc
import weakref

from components.yoyo import HELD


class Cycle:
    def __init__(self):
        self.itself = self


def test_a_round_frees_new_cycles_and_makes_no_other_search_until_it_is_paused(window, app):
    from game.screens.menus.round_picker import play_screen_for

    usual = gc.get_threshold()
    app.push(play_screen_for(app, "final"))
    window.on_update(1 / 60)
    before, dropped = gc.get_stats(), weakref.ref(Cycle())
    kept = [[] for _ in range(2 * usual[0])]
    assert kept and gc.get_stats() == before
    window.on_update(1 / 60)
    assert dropped() is None and gc.get_stats()[1:] == before[1:]
    app.interrupt()
    window.on_update(1 / 60)
    assert gc.get_threshold() == usual


def test_practice_collects_as_usual_with_the_yoyo_in_the_hand_and_after_leaving(window, app):
    from game.screens.menus.round_picker import play_screen_for

    usual = gc.get_threshold()
    app.push(play_screen_for(app))
    pilot = app.screen.hands.pilot
    window.on_update(1 / 60)
    assert gc.get_threshold() == usual
    pilot.follow(pilot.routes.way_to_a_mount())
    for _ in range(20):
        window.on_update(0.1)
    assert pilot.yoyo.state != HELD and gc.get_threshold() != usual
    app.pop()
    assert gc.get_threshold() == usual
