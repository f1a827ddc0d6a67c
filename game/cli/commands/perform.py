"""`yoyo perform` performs elements from a wound yo-yo, and counts the trials that land."""

from argparse import Namespace
from io import BytesIO

from components.definitions.content import Content
from components.pose import Pose
from game.choices import Choices
from game.cli.options import check_saving, library_for, require_suffix, save_or_watch, setup_changes, write_out
from game.cli.outcome import Outcome, note
from game.performer.pilot import Pilot
from game.performer.trials import obstacle, perform, staged, try_elements
from game.replay.making import replay_of
from game.session import Session
from systems.chance import split

FAILURE = "FAILED: no trial landed. This is the first."
TAIL_TICKS = 25  # how long the picture goes on after the last element


def run(arguments: Namespace) -> Outcome:
    require_suffix(arguments.strobe, ".png")
    check_saving(arguments)
    library = library_for(arguments)
    content = library.content
    names = arguments.elements = [content.present_id(name) for name in arguments.elements]
    choices = Choices(**setup_changes(arguments, content))
    if cause := obstacle(content, names, choices):
        note(cause)
    seeds = [split(arguments.seed, number) for number in range(arguments.trials)]
    trials = [try_elements(content, names, choices, arguments.vary, seed) for seed in seeds]
    have_landed = [all(trial.recognised.count(name) >= names.count(name) for name in names) for trial in trials]
    title = " + ".join(content.elements[name].name for name in names)
    if arguments.strobe:
        drawn = have_landed.index(True) if any(have_landed) else 0
        _save_strobe(arguments, content, choices, seeds[drawn], title, "" if have_landed[drawn] else FAILURE)
    if arguments.save or arguments.watch:
        pilot, setup, plan, power = staged(content, names, choices, arguments.vary, seeds[0])
        session = Session(pilot.simulation, setup, pilot)
        perform(pilot, plan, power, step=session.tick)
        save_or_watch(arguments, library, replay_of(session, title[:60], "script"))
    landed = sum(have_landed)
    if adapted := sum(trial.is_adapted for trial in trials):
        note(f"in {adapted} of the trials a script had to be adapted; `yoyo teach --refine` makes it land as written")
    data = {"trials": len(trials), "landed": landed, "recognised": trials[0].recognised, "missed": trials[0].missed}
    seen = ", ".join(trials[0].recognised) or "nothing"
    return Outcome(data, f"Landed {landed} of {len(trials)}. In the first trial the judges saw: {seen}.")


def _save_strobe(arguments: Namespace, content: Content, choices: Choices, seed: int, title: str, warning: str) -> None:
    """Perform the trial with this seed again, and draw the part in which the requested elements are done."""
    from game.strobe import strobe

    frames: list[tuple[bool, Pose]] = []

    def record(pilot: Pilot) -> None:
        frames.append((pilot.planner.current in arguments.elements, pilot.simulation.pose()))

    try_elements(content, arguments.elements, choices, arguments.vary, seed, record)
    requested = [tick for tick, (is_requested, _) in enumerate(frames) if is_requested] or [0, len(frames) - 1]
    poses, picture = [pose for _, pose in frames[requested[0] : requested[-1] + TAIL_TICKS]], BytesIO()
    strobe(poses, title, content.physics.kernel, warning).save(picture, "PNG")
    write_out(arguments.strobe, picture.getvalue())
