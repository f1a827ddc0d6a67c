"""What the player sees when work cannot be saved, has been changed elsewhere, or has lost its song."""

from game.routines.files import folder, read_routine
from tests.screens.players import screen_name
from tests.support import full_disk

ROUTINE = 'name = "Mine"\nround = "prelim"\nmusic = "{}"\nsteps = [{{ element = "sleeper", beat = 1.5 }}]'


def open_routine(keys, music="kite-day"):
    folder().mkdir(parents=True)
    (file := folder() / "mine.toml").write_text(ROUTINE.format(music))
    keys.pick("Routines")
    keys.pick("Mine")
    return file


def test_a_routine_that_a_text_editor_saves_is_opened_again(keys, app):
    file = open_routine(keys)
    file.write_text(ROUTINE.format("kite-day").replace("sleeper", "breakaway"))
    keys.frames(10)
    keys.tap("END")
    keys.pick("Trapeze", exactly=True)
    assert [step.element for step in read_routine(file).steps] == ["breakaway", "trapeze"]


def test_on_a_full_disk_leaving_and_quitting_both_warn_and_the_work_is_saved_when_there_is_room(keys, app):
    file = open_routine(keys)
    with full_disk():
        keys.tap("END")
        keys.tap("DELETE")
        keys.tap("ESCAPE")
        assert (app.screen.title, len(read_routine(file).steps)) == ("This routine is not saved", 1)
        keys.pick("Leave the editor")
        keys.window.on_close()
        assert screen_name(app) == "Quitting"
        keys.pick("Stay")
        keys.frames(200)
        assert (screen_name(app), "No space left" in app.unsaved()) == ("Title", True)
    keys.frames(125)
    assert (app.unsaved(), read_routine(file).steps) == ("", ())
    keys.window.on_close()
    assert not app.screens


def test_closing_the_window_a_second_time_quits(keys, app):
    with full_disk():
        app.set(rumble=False)
        keys.window.on_close()
        assert screen_name(app) == "Quitting"
        keys.window.on_close()
    assert not app.screens


def test_a_routine_whose_music_is_gone_is_put_to_other_music_only_when_the_player_says_so(keys, app):
    file = open_routine(keys, "gone.mp3")
    assert (app.screen.title, file.read_text(encoding="utf-8")) == ("Its music is missing", ROUTINE.format("gone.mp3"))
    keys.pick("Put it to")
    plan = read_routine(file)
    assert (screen_name(app), plan.music, plan.steps[0].beat) == ("RoutineEditor", app.content.feel.defaults.music, 1.5)


def test_a_player_is_removed_and_brought_back(player, app):
    app.profile.household.give_name("Ada")
    for label in ("Players", "Remove me", "Remove this player"):
        player.pick(label, exactly=True)
    assert (app.profile.name, list(app.profile.everyone.values())) == ("Ada", ["Ada"])
    player.pick("Bring back “You”")
    assert list(app.profile.everyone.values()) == ["You", "Ada"]
