"""`yoyo run`."""

from argparse import Namespace
from typing import Any

from msgspec import convert

from game.cli.options import library_for, setup_changes
from game.cli.outcome import Outcome, print_table
from game.contest.judging import score_against_par
from game.contest.report import elements_of, score_fields
from game.contest.scoring import shown_score
from game.errors import look_up
from game.performer.bot import BotPlayer
from game.staging import Setup, build, complete


def run(arguments: Namespace) -> Outcome:
    library = library_for(arguments)
    content = library.content
    setup = complete(content, convert(setup_changes(arguments), Setup))
    style = look_up("bot", content.bots, arguments.bot)
    if arguments.watch:
        from game.screens.launching import watch_bot

        watch_bot(library, setup, style, not arguments.no_audio)
    simulation = build(content, setup)
    bot = BotPlayer(simulation, style, setup.seed)
    while simulation.stage.phase != "over":
        simulation.step(bot.command())
    assert simulation.stage.round is not None
    data = {
        "seconds": simulation.stage.round.seconds,
        "elements": elements_of(simulation.routine),
        **score_fields(score_against_par(simulation, style.name)),
        "hash": simulation.fingerprint(),
    }
    return Outcome(data, lambda: _show(data))


def _show(data: dict[str, Any]) -> None:
    rows = (
        (f"{each['time']:.1f}", each["id"], f"+{each['worth']:g}" if each["landed"] else f"missed: {each['reason']}")
        for each in data["elements"]
    )
    print_table(("s", "element", "clicks"), rows)
    totals = [("Technical Execution", shown_score(data["technical"]))]
    totals += [(code, f"{mark:.2f}") for code, mark in data["evaluation"].items()]
    totals += [("Deductions", f"{data['deductions']['points']:g}"), ("Final", shown_score(data["final"]))]
    print_table(("", "score"), totals)
