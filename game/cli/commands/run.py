"""`yoyo run` has a bot play a judged round."""

from argparse import Namespace
from typing import Any

from components.definitions.content import Content
from components.definitions.players import Bot, Level
from game.background.workers import cores
from game.choices import Choices, Setup, complete, round_of
from game.cli.contests import run_contest
from game.cli.options import check_saving, library_for, save_or_watch
from game.cli.outcome import Outcome, note, print_table
from game.cli.performing import asked_for, kit_asked_for, timings_of
from game.contest.rivals import Heat, draw_field, play_round
from game.errors import UserError, look_up
from game.performer.pilot import Pilot
from game.replay.making import replay_of
from game.replay.model import BOT
from game.scoring.judging import record_of, score_of
from game.scoring.report import elements_of, score_fields
from game.scoring.scores import results, shown_score
from game.session import Session
from game.staging import build
from game.storage.records import with_level
from systems.counting import tricks_called


def run(arguments: Namespace) -> Outcome:
    check_saving(arguments)
    library = library_for(arguments)
    content, (changes, plan) = library.content, asked_for(arguments, library.content)
    if "round" not in changes and not arguments.contest:
        raise UserError("the routine names no round of these rules; give --round")
    setup = _setup_of(content, changes, arguments.call)
    style = look_up("bot", content.players, arguments.bot)
    if arguments.contest:
        return run_contest(arguments, library, setup, style)
    _note_unplayable_call(content, setup)
    level: Level = arguments.level or "normal"
    kit = kit_asked_for(arguments, content, setup.division)
    if kit and style.chooses == "elements":
        note(f"the bot {arguments.bot} chooses single elements, and does not use the kit")
    divisions = list(content.rules[setup.rules].divisions) if arguments.open else [setup.division]
    rivals = draw_field(content, arguments.rivals, divisions, setup.seed)
    heat = Heat(content, setup, rivals, recorded=False, workers=cores())
    with heat.workers:
        is_recorded = bool(arguments.save or arguments.watch)
        session = play_round(content, setup, style, setup.seed, is_recorded, plan, level=level, kit=kit)
        others = [turn.card for turn in heat.wait()]
    simulation, state = session.simulation, session.round_state
    assert state.round is not None
    if not simulation.log.credits and not simulation.log.misses:
        note(f"nothing was performed: {_why_idle(session, style)}")
    field = others[:1] if state.round.head_to_head else others
    score = score_of(simulation, style.name, field)
    ranked = results([score.card, *others], state.rules, state.round) if others else []
    data = {
        "seconds": state.round.seconds,
        "level": level,
        "elements": elements_of(simulation.log),
        "timings": timings_of(session),
        **score_fields(score),
        "standings": [
            {"place": each.place, "player": each.card.player, "division": each.card.division, "final": each.final}
            for each in ranked
        ],
        "hash": simulation.fingerprint(),
    }
    if state.round.ladder is not None:
        climbed = zip(state.round.ladder.rungs, simulation.log.rungs, strict=False)
        data["rungs"] = [{"name": rung.name, "passed": passed} for rung, passed in climbed]
    if state.round.call is not None:
        data["called"] = list(tricks_called(record_of(simulation)))
    if session.recording is not None:
        save_or_watch(arguments, library, replay_of(session, style.name, with_level(BOT, level), field))
    return Outcome(data, lambda: _show(data))


def _setup_of(content: Content, changes: dict[str, Any], called: str | None) -> Setup:
    call = tuple(filter(None, (name.strip().lower() for name in (called or "").split(","))))
    setup = complete(content, Choices(**changes, call=call))
    if changes.get("division", setup.division) != setup.division:
        raise UserError(f"everybody plays the round {setup.round} in {setup.division}")
    if called is not None:
        if (round_ := round_of(content, setup)) is None or round_.call is None:
            raise UserError("--call needs a --round that has a `call`")
        if not 0 < len(call) <= round_.call.tricks:
            raise UserError(f"a call in this round has 1 to {round_.call.tricks} tricks, and --call lists {len(call)}")
    return setup


def _note_unplayable_call(content: Content, setup: Setup) -> None:
    offered = Pilot(build(content, setup)).routes.elements if setup.call else {}
    for name in setup.call:
        if name not in offered:
            note(f"{name} is not offered in {setup.division} with the yo-yo {setup.yoyo}, so the bot cannot match it")


def _why_idle(session: Session, style: Bot) -> str:
    setup, weakest = session.setup, session.round_state.content.feel.weakest_power
    if style.power < weakest:
        return f"the bot's `power` is {style.power:g}, and a player's weakest throw has {weakest:g}"
    if style.hesitation > session.seconds / 2:
        return f"the bot's `hesitation` is {style.hesitation:g} s"
    return f"it may be that no {setup.division} element suits the yo-yo {setup.yoyo}"


def _show(data: dict[str, Any]) -> None:
    rows = (
        (f"{each['time']:.1f}", each["id"], f"+{each['worth']:g}" if each["landed"] else f"missed: {each['reason']}")
        for each in data["elements"]
    )
    print_table(("s", "element", "clicks"), rows)
    if "rungs" in data:
        words = {True: "passed", False: "missed", None: "skipped"}
        print_table(("rung", ""), ((rung["name"], words[rung["passed"]]) for rung in data["rungs"]))
    if data.get("called"):
        print_table(("as a call",), ((name,) for name in data["called"]))
    if data["counts"]:
        print_table(("counted", ""), ((key, f"{value:g}") for key, value in data["counts"].items()))
    totals = [("Technical Execution", shown_score(data["technical"]))]
    totals += [(code, f"{mark:.2f}") for code, mark in data["evaluation"].items()]
    totals += [("Earned", shown_score(data["earned"]))] * bool(data["earned"])
    totals += [
        ("Deductions", f"{data['deductions']['points']:g}"),
        (f"Final, on {data['level'].capitalize()}", shown_score(data["final"])),
    ]
    print_table(("", "score"), totals)
    if data["standings"]:
        places = ((each["place"], each["player"], shown_score(each["final"])) for each in data["standings"])
        print_table(("place", "player", "final"), places)
