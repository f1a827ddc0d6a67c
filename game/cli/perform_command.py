"""`yoyo perform`."""

from argparse import Namespace
from io import BytesIO

from msgspec import convert

from components.pose import Pose
from game.cli.options import library_for, require_suffix, setup_changes
from game.cli.outcome import Outcome, printable
from game.performer.guided import Guided
from game.performer.trials import try_elements
from game.staging import Setup
from game.storage.files import write_atomically
from systems.chance import split


def run(arguments: Namespace) -> Outcome:
    require_suffix(arguments.strobe, ".png")
    content, names = library_for(arguments).content, arguments.elements
    setup = convert(setup_changes(arguments), Setup)
    film: list[tuple[bool, Pose]] = []

    def shoot(guided: Guided) -> None:
        film.append((guided.current in names, guided.simulation.pose()))

    trials = [
        try_elements(content, names, setup, arguments.vary, split(arguments.seed, number), None if number else shoot)
        for number in range(arguments.trials)
    ]
    if arguments.strobe:
        _save_strobe(arguments, film, " + ".join(content.elements[name].name for name in names))
    landed = sum(all(trial.recognised.count(name) >= names.count(name) for name in names) for trial in trials)
    data = {"trials": len(trials), "landed": landed, "recognised": trials[0].recognised, "missed": trials[0].missed}
    seen = ", ".join(trials[0].recognised) or "nothing"
    return Outcome(
        data, lambda: print(printable(f"Landed {landed} of {len(trials)}. In the first trial the judges saw: {seen}."))
    )


def _save_strobe(arguments: Namespace, film: list[tuple[bool, Pose]], title: str) -> None:
    from game.strobe import strobe

    named = [index for index, (is_named, _) in enumerate(film) if is_named] or [0, len(film) - 1]
    picture = BytesIO()
    strobe([pose for _, pose in film[named[0] : named[-1] + 25]], title).save(picture, "PNG")
    write_atomically(arguments.strobe, picture.getvalue())
