"""Lessons, played by their prompts alone."""

import pytest

from tests.screens.players import follow_prompts


def test_the_combo_lesson_can_be_finished_by_its_prompts(keys):
    from game.screens.stage.lesson import LessonPlay

    keys.app.push(LessonPlay(keys.app, "combo"))
    follow_prompts(keys, lambda: "combo" in keys.app.profile.records.lessons)
    assert keys.app.screen.run.is_done


@pytest.mark.parametrize("lesson", ["trapeze", "looping", "two-handed", "offstring", "counterweight"])
def test_a_lesson_can_be_finished_by_its_prompts(keys, lesson):
    from game.screens.stage.lesson import LessonPlay

    keys.app.push(LessonPlay(keys.app, lesson))
    follow_prompts(keys, lambda: lesson in keys.app.profile.records.lessons)
    assert keys.pilot.simulation.routine.misses == ()


def test_a_step_that_waits_forgives_an_early_press(keys):
    from game.screens.stage.lesson import LessonPlay

    keys.app.push(LessonPlay(keys.app, "trapeze"))
    keys.throw_to_the_side()
    keys.choose("trapeze")
    while keys.app.screen.run.index == 0 and keys.pilot.stage.tick < 600:
        keys.tap("SPACE")
        keys.frames()
    assert keys.app.screen.run.index == 1
