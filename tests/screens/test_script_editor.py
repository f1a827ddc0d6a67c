"""An author scrubs, changes, retries and saves a script without leaving the game."""

from itertools import groupby

import pytest

from game.authoring.editing import Editing, film
from game.packs.installed.listing import load_installed


@pytest.fixture
def editor(app):
    from game.screens.menus.book.script_editor import ScriptEditor

    app.push(ScriptEditor(app, "eli-hop"))
    return app.screen


def test_a_change_is_tried_at_once_and_can_be_undone(keys, editor):
    assert editor.filmed.landed_at is not None
    keys.pick("Step")
    keys.pick("Remove this step")
    keys.frames(20)
    assert editor.filmed.landed_at is None
    assert "did not land" in editor.filmed.verdict
    keys.pick("Undo")
    keys.frames(20)
    assert editor.filmed.landed_at is not None and editor.editing.is_saved


def test_a_base_element_is_saved_in_a_pack_of_the_players_own(keys, editor, content):
    keys.pick("Add a step before")
    keys.tap("ESCAPE")
    assert keys.app.screen is editor  # it warns first
    keys.pick("Save")
    assert len(load_installed([]).content.elements["eli-hop"].script) == len(content.elements["eli-hop"].script) + 1


def test_a_file_that_was_changed_meanwhile_is_left_alone(keys, editor):
    keys.pick("Add a step before")
    keys.pick("Save")
    editor.editing.file.write_text(text := editor.editing.file.read_text(encoding="utf-8") + "# a note\n", "utf-8")
    keys.pick("Add a step before")
    keys.pick("Save")
    assert editor.editing.file.read_text(encoding="utf-8") == text
    assert any("left alone" in notice for notice in keys.app.notices)


def test_each_pass_of_a_speed_combo_is_shown_as_the_steps_that_are_written(library):
    editing = Editing(library, "rail-combo")
    taken = [step for step, _ in groupby(film(editing, 0).steps)]
    assert max(taken) < len(editing.steps) < len(taken)
