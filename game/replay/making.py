"""This module makes a Replay from a recorded session."""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import compress
from typing import Any

import numpy as np
from msgspec.structs import replace

from components.command import TICK_RATE
from components.definitions.content import NOT_IN_REPLAYS, Content
from components.events import Clicked, Credited, Deducted, Missed, PhysicsEvent
from game.choices import Setup
from game.recording.channels import COMMAND_NAMES, ROPE_DEPTH_NAMES, ROPE_NAMES, track_units
from game.replay.columns import Columns, Table, packed
from game.replay.model import SIMULATION_VERSION, Body, Header, Note, Points, Proof, Replay, Verdict
from game.replay.scenery import scenery_of
from game.scoring.judging import score_of
from game.scoring.scores import Card, standings
from game.session import Session
from game.storage.paths import without_home
from game.storage.records import level_of
from systems.rendering.scene import Moment

NOTE_KEYS: dict[type, str] = {
    PhysicsEvent: "happened", Credited: "credited", Missed: "missed", Clicked: "clicked", Deducted: "deducted",
}  # fmt: skip


def note_of(moment: Moment) -> Note:
    event: dict[str, Any] = {NOTE_KEYS[type(moment.event)]: moment.event}
    return Note(tick=moment.tick, at=(round(moment.x, 3), round(moment.y, 3)), **event)


def _needed(content: Content, setup: Setup) -> Content:
    """Return the content that a run depends on.

    The judges know every element, and learn the strings of a division from the last rulebook that has it.
    """
    last = {division: name for name, rules in content.rules.items() for division in rules.divisions}
    borrowed = (name for division, name in last.items() if division not in content.rules[setup.rules].divisions)
    books = {setup.rules, content.feel.defaults.rules, *borrowed}
    rules = {name: each for name, each in content.rules.items() if name in books}
    gear = {setup.yoyo, *(each.yoyo for each in content.elements.values())}
    for book in rules.values():
        gear |= {each.yoyo for each in book.divisions.values()} | {each.yoyo for each in book.rounds.values()}
    yoyos = {name: each for name, each in content.yoyos.items() if name in gear}
    music = {name: each for name, each in content.music.items() if name in (setup.music, content.feel.defaults.music)}
    return replace(content, rules=rules, yoyos=yoyos, music=music, **{kind: {} for kind in NOT_IN_REPLAYS})


def judged_in(notes: Sequence[Note]) -> set[str]:
    """Return the ids of the elements that were landed or missed."""
    landed = {note.credited.landing.element for note in notes if note.credited}
    return landed | {note.missed.element for note in notes if note.missed}


def _packed_ropes(ropes: Table) -> Columns:
    """Pack the table of ropes, without its depths if they are all 0. A column that is left out reads as zeros."""
    flat = len(ROPE_NAMES) - len(ROPE_DEPTH_NAMES)
    return packed(ROPE_NAMES, ropes) if ropes[:, flat:].any() else packed(ROPE_NAMES[:flat], ropes[:, :flat])


def replay_of(session: Session, player: str, control: str, field: Sequence[Card] = ()) -> Replay:
    """Make a session's replay. A replay of Practice has every Command, but a track of only the last minute."""
    simulation, recording, state = session.simulation, session.recording, session.round_state
    assert recording is not None
    units = track_units(len(simulation.yoyos))
    rows = recording.track()
    score = score_of(simulation, player, field) if state.round and state.phase == "over" else None
    log, track_from = simulation.log, recording.ticks + 1 - len(rows)
    commands = np.frombuffer(recording.commands, np.int16).reshape(-1, len(COMMAND_NAMES))
    used = commands.any(axis=0) | (np.arange(len(COMMAND_NAMES)) == 0)  # a column that is left out reads as zeros
    ropes = np.array([rope for rope in recording.ropes if rope[0] >= track_from], dtype=np.int32)
    notes, own = tuple(map(note_of, recording.moments)), session.setup.own_music
    body = Body(
        content=scenery_of(state.content, session.setup, judged_in(notes)),
        setup=replace(session.setup, own_music=own and replace(own, file=without_home(own.file))),
        first_tick=recording.first_tick,
        commands=packed(tuple(compress(COMMAND_NAMES, used)), commands[:, used]),
        hash=simulation.fingerprint(),
        yoyos=len(simulation.yoyos),
        track_from=track_from,
        track=packed(tuple(units), rows),
        lacings=tuple(recording.lacings),
        notes=notes,
        ropes=_packed_ropes(ropes) if len(ropes) else None,
        verdict=score and Verdict(
            card=score.card, field=tuple(field), points=Points.of(score),
            statistics=log.statistics, rungs=log.rungs,
        ),
    )  # fmt: skip
    level = level_of(control).capitalize()
    header = Header(
        simulation=SIMULATION_VERSION,
        date=datetime.now(UTC).isoformat(timespec="seconds"),
        player=player,
        control=control,
        title=f"{state.division} {state.round.name if state.round else 'Practice'}" + f", {level}" * bool(level),
        seconds=state.round.seconds if state.round and not state.round.ladder else (len(rows) - 1) / TICK_RATE,
        final=score and score.final,
    )
    return Replay(header, body, Proof(_needed(state.content, session.setup), tuple(recording.checkpoints)))


def against_field(replay: Replay, field: Sequence[Card]) -> Replay:
    """Return the replay with its score normalised against the rest of a field that has finished since."""
    body = replay.body
    if body.verdict is None or not field:
        return replay
    rules = body.content.rules[body.setup.rules]
    ranked = standings([body.verdict.card, *field], rules, rules.rounds[str(body.setup.round)])
    score = next(each for each in ranked if each.card is body.verdict.card)
    verdict = replace(body.verdict, field=tuple(field), points=Points.of(score))
    return Replay(replace(replay.header, final=score.final), replace(body, verdict=verdict), replay.proof)
