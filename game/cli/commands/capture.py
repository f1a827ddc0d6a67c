"""`yoyo capture` turns part of a replay into a new element."""

from argparse import Namespace

from game.authoring.capture import capture
from game.authoring.writing import destination
from game.cli.options import content_with_destination, span_of
from game.cli.outcome import Outcome, note, progress_bar
from game.packs.installed.own import save_entry
from game.replay.container import read
from game.replay.playback import Playback


def run(arguments: Namespace) -> Outcome:
    file, playback = destination(arguments.into, arguments.id), Playback(read(arguments.file))
    span = span_of(arguments, playback)
    content = content_with_destination(arguments)
    if (other := content.elements.get(arguments.id)) is not None:
        note(
            f"{arguments.id} is already the id of {other.name}, and the capture shadows it wherever {arguments.into} "
            "is loaded; give another --id to keep both"
        )
    with progress_bar(f"Capturing {arguments.id}") as report:
        text, taught = capture(content, playback, span, arguments.id, arguments.seconds, report)
    save_entry(file, text)
    advice = "" if taught.landed >= 0.9 * taught.trials else f" `yoyo teach {arguments.id} --refine` may improve it."
    message = f"Wrote {file}. Its script landed {taught.landed} of {taught.trials} fresh trials.{advice}"
    return Outcome({"file": str(file), "landed": taught.landed, "trials": taught.trials}, message)
