"""`yoyo capture`."""

from argparse import Namespace

from game.cli.new_command import pack_id
from game.cli.options import library_for, span_of
from game.cli.outcome import Outcome, printable, progress_bar
from game.replay.container import read
from game.replay.playback import Playback
from game.teaching.capture import capture, destination, save_element


def run(arguments: Namespace) -> Outcome:
    file, playback = destination(arguments.into, arguments.id), Playback(read(arguments.file))
    span = span_of(arguments, playback)
    arguments.pack += [arguments.into] * (arguments.into / "pack.toml").exists()
    content = library_for(arguments).content
    with progress_bar(f"Capturing {arguments.id}") as report:
        text, lesson = capture(content, playback, span, arguments.id, arguments.seconds, report)
    save_element(file, text, pack_id(arguments.into))
    advice = "" if lesson.landed >= 0.9 * lesson.trials else f" `yoyo teach {arguments.id} --refine` may improve it."
    told = f"Wrote {file}. Its script landed {lesson.landed} of {lesson.trials} fresh trials.{advice}"
    return Outcome(
        {"file": str(file), "landed": lesson.landed, "trials": lesson.trials}, lambda: print(printable(told))
    )
