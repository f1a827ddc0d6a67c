"""The lessons for the player's own hands, played by what the screen shows."""

import pytest

from game.packs.loading import load
from game.play.lessons.by_hand import HandLessonRun, hand_lessons
from tests.screens.players import screen_name
from tools.hand_lessons import Person, take_lesson


def begun(app, name):
    from game.screens.stage.by_hand.lesson import HandLessonPlay

    app.push(HandLessonPlay(app, name))
    return app.screen


def test_a_slow_and_imprecise_person_finishes_the_lessons_of_six_tricks(app):
    names = hand_lessons(app.content)[:6]
    assert all(take_lesson(app, name, seed=2000).is_done for name in names)
    lessons = [app.content.lessons[name] for name in app.profile.records.lessons]
    assert len({lesson.steps[-1].landed for lesson in lessons if lesson.control == "assisted"}) == 6


def test_a_left_handed_person_is_shown_the_mirror_image(app):
    app.set(left_handed=True)
    assert take_lesson(app, "hands-one-and-a-half", seed=2000).is_done


def test_the_ghost_lands_every_trick_and_the_player_gets_no_credit(app):
    for name in hand_lessons(app.content):
        run = HandLessonRun(app.profile, app.content, name)
        run.advance(0.05)
        run.demonstration.advance(20)
        assert (run.demonstration.has_landed, run.landings[0]) == (True, 0), name


class NeverCatches(Person):
    def send(self, name, is_down):
        super().send(name, is_down and name != "key:TAB")


class PointsOutside(Person):
    def point(self, x, y):
        super().point(x + 170, y)


class ThrowsDown(Person):
    def send(self, name, is_down):
        super().send(name, is_down)
        super().send("key:S", True)


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        (NeverCatches, "the catch was not held. Press Tab"),
        (PointsOutside, "cm further in"),
        (ThrowsDown, "only after the throw"),
    ],
)
def test_a_failure_is_followed_by_what_to_change(app, kind, words):
    screen = begun(app, "free-hands")
    screen.panel.pointer = (0.0, 0.0)
    person = kind(app, screen, 1)
    while not screen.run.tries and person.now < 20:
        person.play_frame()
    assert words in screen.advice()


@pytest.mark.parametrize("size", [(1280, 720), (720, 1280)])
def test_the_free_hand_is_under_the_mouse_and_the_yoyo_is_large(app, size):
    screen = begun(app, "free-hands")
    app.canvas.begin(*size, screen.upright_size())
    screen.fit_camera()
    lens = screen.picture.frame(screen.scene()).lens
    for place in ((0.36, -0.05), (0.1, 0.3)):
        screen.on_point(*screen.on_screen(lens, place))
        screen.update(0.02)
        assert screen.hands.free_place == pytest.approx(place)
    assert lens.zoom_at((0, 0, 0)) > 400


def test_the_lessons_are_one_key_from_the_sandbox(keys):
    from game.screens.menus.round_picker import play_screen_for

    keys.app.set(control="assisted")
    keys.app.push(play_screen_for(keys.app))
    keys.tap("L")
    keys.pick("Eli Hop")
    assert (screen_name(keys.app), keys.app.screen.run.name) == ("HandLessonPlay", "hands-eli-hop")


def test_moves_that_cannot_be_followed_are_refused(pack):
    text = 'name = "Mine"\nmoves = [{ say = "Throw." }]\nsteps = [{ say = "Land it." }]'
    (faults,) = load([pack({"lessons/mine.toml": text})]).left_out.values()
    said = " ".join(fault.message for fault in faults)
    assert all(words in said for words in ('"assisted" or "free"', "must be another", "needs `landed`"))
