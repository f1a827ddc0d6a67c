"""`yoyo explore` finds the mounts that one move reaches from a formation."""

from argparse import Namespace
from time import sleep

from components.string import is_mount
from game.authoring.exploring.cycle_scouting import CycleScout
from game.authoring.exploring.exploration import Exploration
from game.authoring.exploring.finds import known_as, save_find, start_at
from game.authoring.exploring.scouting import Scout
from game.background.workers import cores
from game.cli.options import content_with_destination
from game.cli.outcome import Outcome, print_table, printable, progress_bar
from game.errors import UserError

HEADINGS = ("path", "move", "landed", "trials", "seconds", "known", "file")


def run(arguments: Namespace) -> Outcome:
    into, content = arguments.into, content_with_destination(arguments)
    start = start_at(content, arguments.formation, arguments.plane, arguments.division)
    if arguments.cycles and (start.is_mirrored or not is_mount(start.path)):
        raise UserError("a cycle starts from a mount on one string, so name such a mount")
    kind = CycleScout if arguments.cycles else Scout
    exploration = Exploration(content, start, arguments.seconds, arguments.seed, cores(), kind)
    try:
        with progress_bar(f"Exploring {arguments.formation}") as report:
            while not exploration.is_over:
                sleep(0.05)
                report(*exploration.update())
    finally:
        exploration.stop()
    rows = []
    for find in exploration.finds():
        file = save_find(content, start, find, into) if into and find.is_reliable else None
        known = known_as(content, start, find)
        rows.append((find.path, find.move.verb, find.landed, find.trials, find.seconds, known, file and str(file)))

    def show() -> None:
        if rows:
            print_table(HEADINGS, ((*row[:-1], row[-1] or "") for row in rows))
            if into and not any(row[-1] for row in rows):
                print("Nothing was written, since none is both new and reliable. Try more --seconds, or another start.")
        else:
            nothing = "No new cycle was found" if arguments.cycles else "No mount was reached"
            print(printable(f"{nothing} from {arguments.formation}. Try more --seconds."))

    return Outcome({"found": [dict(zip(HEADINGS, row, strict=True)) for row in rows]}, show)
