"""The viewer's menu offers what can be done with a replay besides watching it."""

from collections.abc import Callable, Sequence
from functools import partial

from game.play.against_ghost import against_ghost
from game.play.practice import PracticeRun
from game.replay.model import Replay
from game.replay.playback import Playback
from game.routines.combos.building import combo_from_replay, routes_for
from game.routines.drafting import from_replay
from game.screens.routines.combos.builder import ComboBuilder
from game.screens.routines.editor import RoutineEditor
from game.screens.shell.app import App
from game.screens.stage.freestyle import Freestyle
from game.screens.stage.practice import Practice
from game.screens.stage.sheet import Sheet
from game.screens.viewer.capturing import Capturing
from game.screens.viewer.taking_over import TakingOver
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Entry


def entries(
    app: App, playback: Playback, tick: int, marks: Sequence[int], viewer: Callable[[App, Replay], Screen]
) -> list[Entry]:
    """Return the menu's entries. `marks` are the ends of the loop, and `viewer` makes a screen that shows a replay."""
    passage = "the loop" if len(marks) == 2 else "this throw"
    found: list[Entry] = [
        ("Take over from here", lambda: app.swap(TakingOver(app, playback.replay, tick))),
        ("Play against its ghost", partial(_race_ghost, app, playback, viewer)),
        ("Make an element of the loop", partial(_capture, app, playback.replay, marks)),
        (f"Make a combo of {passage}", partial(_make_combo, app, playback, tick, marks)),
        ("Make a routine of it", partial(_make_routine, app, playback, viewer)),
    ]
    score, round_ = playback.score(), playback.round
    if score is not None and round_ is not None:
        sheet = partial(Sheet, app, playback.rules, round_, playback.log(), score, "", [("Done", app.pop)])
        found.append(("Score sheet", lambda: app.swap(sheet())))
    return found


def _race_ghost(app: App, playback: Playback, viewer: Callable[[App, Replay], Screen]) -> None:
    run = against_ghost(app.profile, playback)
    app.swap(Practice(app, run) if isinstance(run, PracticeRun) else Freestyle(app, run, viewer))


def _make_routine(app: App, playback: Playback, viewer: Callable[[App, Replay], Screen]) -> None:
    draft = app.profile.draft(app.content, from_replay(app.content, playback, "From a replay"))
    draft.save()
    app.swap(RoutineEditor(app, draft, viewer))


def _make_combo(app: App, playback: Playback, tick: int, marks: Sequence[int]) -> None:
    setup = app.profile.practice_setup(app.content, playback.setup.division)
    combo, left_out = combo_from_replay(routes_for(app.content, setup), playback, tick, marks)
    app.swap(ComboBuilder(app, setup, combo))
    if left_out:
        app.notify(f"It has {len(combo.elements)} of the {len(combo.elements) + left_out} elements that were landed.")


def _capture(app: App, replay: Replay, marks: Sequence[int]) -> None:
    if len(marks) == 2:
        app.swap(Capturing(app, replay, (marks[0], marks[1])))
    else:
        app.notify(f"First mark the start and the end of the trick, with {app.router.prompt('viewer', 'mark')}.")
