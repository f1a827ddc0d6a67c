"""`yoyo compose` drafts a routine to a song, or makes one from a replay."""

from argparse import Namespace

from game.cli.options import library_for, require_suffix, setup_for, write_out
from game.cli.outcome import Outcome
from game.errors import look_up
from game.replay.container import read
from game.replay.playback import Playback
from game.routines.drafting import compose, from_replay
from game.routines.files import replaceable, routine_bytes
from game.routines.fitting import setup_of
from game.routines.predicting import Prediction
from game.scoring.scores import shown_score


def run(arguments: Namespace) -> Outcome:
    content, file = library_for(arguments).content, arguments.out
    require_suffix(file, ".toml")
    replaceable(file)  # a refusal should not wait for the work
    name = (arguments.name or "").strip() or file.stem
    if arguments.replay is None:
        style = look_up("bot", content.players, arguments.bot)
        plan, predicted = compose(content, setup_for(arguments, content), style, name)
    else:
        plan = from_replay(content, Playback(read(arguments.replay)), name)
        predicted = Prediction(content, setup_of(content, plan), plan).finished().final
    write_out(file, routine_bytes(plan, file))
    message = f"Wrote {file}: {len(plan.steps)} steps, for {shown_score(predicted)} if every input is perfect."
    return Outcome({"file": str(file), "predicted": predicted, "steps": len(plan.steps)}, message)
