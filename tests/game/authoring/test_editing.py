"""Adding and removing steps in the script editor keeps a speed combo's `repeat` on the same steps."""

import pytest

from components.definitions.elements import LONGEST_SCRIPT
from game.authoring.editing import Editing
from game.packs.loading import load

CYCLE = """extends = "eli-hop"
script = [{ seconds = 0.2 }, { seconds = 0.3 }, { seconds = 0.4, repeat = { steps = 2, times = 2 } }, { seconds = 0.5 }]
"""


def seconds_of(content):
    return [step.seconds for step in content.elements["mine"].script]


@pytest.mark.parametrize(
    ("edits", "seconds"),
    [
        ([("repeat", 0)], [0.1, 0.2, 0.3, 0.4, 0.3, 0.4, 0.5]),
        ([("repeat", 2)], [0.2, 0.3, 0.1, 0.4, 0.3, 0.1, 0.4, 0.5]),
        ([("repeat", 3)], [0.2, 0.3, 0.4, 0.3, 0.4, 0.1, 0.5]),
        ([("remove", 0), ("remove", 0)], [0.4, 0.4, 0.5]),
        ([("remove", 2)], [0.2, 0.3, 0.3, 0.5]),
        ([("remove", 2), ("remove", 1)], [0.2, 0.5]),
    ],
)
def test_an_edited_cycle_is_saved_with_every_pass_changed_alike(pack, edits, seconds):
    folder = pack({"elements/mine.toml": CYCLE})
    editing = Editing(load([folder]), "mine")
    for edit, index in edits:
        getattr(editing, edit)(index)
    editing.save(1.0)
    assert seconds_of(load([folder]).content) == seconds


@pytest.mark.parametrize(("times", "length"), [(2, 2 + 2 * 32), (21, LONGEST_SCRIPT)])
def test_no_step_is_added_beyond_the_limit_of_a_repeat_or_of_a_script(pack, times, length):
    editing = Editing(load([pack({"elements/mine.toml": CYCLE.replace("times = 2", f"times = {times}")})]), "mine")
    for _ in range(32):
        editing.repeat(1)
    assert len(seconds_of(editing.content)) == length
