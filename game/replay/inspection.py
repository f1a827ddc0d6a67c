"""This module checks what a replay's schema cannot. Each fault is raised as a ValueError."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import msgspec
from msgspec.structs import asdict

from components.definitions.content import KINDS, SINGLES, Content
from components.definitions.gear import Constants
from components.events import Event
from game.choices import Setup, complete, round_of
from game.errors import UserError
from game.packs.checks.complaints import complaints_about
from game.packs.checks.schema import Complaint, convert, oddities
from game.replay.columns import MOST_COLUMNS, Columns, unpacked
from game.replay.model import MOST_MINUTES, MOST_NOTES, MOST_TICKS, Body, Note, Replay
from game.storage.old_forms import table_in

LARGEST_NUMBER = 1e9
TABLES = ("commands", "track", "ropes")


def events_of(note: Note) -> list[Event]:
    """Return a note's one event, or none if the event is of a kind that only another version knows."""
    events = (note.happened, note.credited, note.missed, note.clicked, note.deducted)
    return [event for event in events if event is not None]


def inspect_counts(data: dict[str, Any]) -> None:
    """Check a parsed body's numbers of events and columns. The schema would refuse them too, but in its own terms."""
    limits = [("events", data.get("notes"), MOST_NOTES)]
    limits += [(f"columns in its {key}", table_in(data, key).get("names"), MOST_COLUMNS) for key in TABLES]
    for what, items, most in limits:
        if isinstance(items, list) and len(items) > most:
            raise ValueError(f"it has more than the limit of {most:,} {what}")


def inspect(replay: Replay) -> None:
    body = replay.body
    if max(body.commands.rows, body.track_from, *(note.tick for note in body.notes)) > MOST_TICKS:
        raise ValueError(f"it is longer than the limit of {MOST_MINUTES} minutes")
    plain = msgspec.to_builtins([replay.header, body.setup, body.verdict, body.notes])
    for key, message in oddities(plain, sizes=(0.0, LARGEST_NUMBER)):
        raise ValueError(f"{key}: {message}")
    _inspect_scenery(body)
    if replay.proof is not None:
        _inspect_content(replay.proof.content, body.setup)
    for columns in filter(None, (body.commands, body.track, body.ropes)):
        _inspect_columns(columns)
    if not body.track.rows or body.track_from + body.track.rows != body.commands.rows + 1:
        raise ValueError("its track and its Commands are of different lengths")
    _inspect_track(body)
    _inspect_notes(body)


def _inspect_scenery(body: Body) -> None:
    """Refuse only what could not be shown. A stricter check would shut out the replays of earlier releases."""
    content, setup = body.content, body.setup
    shown = [content.physics, content.yoyos, content.music, content.rules]
    _refuse_any("content", oddities(msgspec.to_builtins(shown)))
    rules = content.rules.get(setup.rules)
    if rules is None or setup.round not in (None, *rules.rounds) or setup.division not in rules.divisions:
        raise ValueError("it lacks the rules, the round or the division that it was played in")
    if setup.yoyo not in content.yoyos or setup.music not in content.music:
        raise ValueError("it lacks the yo-yo or the music that it was played with")
    for entry in (content.yoyos[setup.yoyo], content.music[setup.music]):
        _refuse_any(entry.name, complaints_about(entry, content))
    if round_ := round_of(content, setup):
        _refuse_any("physics", convert(asdict(content.physics.kernel) | round_.physics, Constants)[1])
        if any(each.count == "required" for each in round_.required.values()):
            raise ValueError("one of its round's requirements counts itself")


def _inspect_content(content: Content, setup: Setup) -> None:
    """Check the content that will be simulated, exactly as a pack's content is checked."""
    entries = {kind: getattr(content, kind) for kind in SINGLES}
    entries |= {f"{kind}/{name}": entry for kind in KINDS for name, entry in getattr(content, kind).items()}
    for name, entry in entries.items():
        _refuse_any(name, oddities(msgspec.to_builtins(entry)))
    for name, entry in entries.items():  # only now, since these work with the numbers of other entries
        _refuse_any(name, complaints_about(entry, content))
    try:
        if complete(content, setup.choices()) != setup:
            raise ValueError("its setup is incomplete")
    except UserError as error:
        raise ValueError(str(error)) from error


def _refuse_any(name: str, complaints: Iterable[Complaint]) -> None:
    for key, message in complaints:
        raise ValueError(f"{name}: {key}: {message}")


def _inspect_columns(columns: Columns) -> None:
    if not 0 <= columns.rows <= MOST_TICKS + 1:
        raise ValueError(f"it has more than the limit of {MOST_TICKS:,} ticks")
    if len(columns.data) != 4 * columns.rows * len(columns.names):
        raise ValueError("a table is not of the size that it says")


def _inspect_track(body: Body) -> None:
    highest = {"hand": 1, "lacing": len(body.lacings) - 1, "wound": 2000, "slack": 5000, "state": 2}
    names = tuple(f"yoyo{number}.{name}" for number in range(body.yoyos) for name in highest)
    table = unpacked(body.track, names)
    if table.min() < 0 or (table.max(axis=0) > list(highest.values()) * body.yoyos).any():
        raise ValueError("its track has a value that is out of range")


def _inspect_notes(body: Body) -> None:
    rules = body.content.rules[body.setup.rules]
    if any(earlier.tick > later.tick for earlier, later in pairwise(body.notes)):
        raise ValueError("its events are out of order")
    for note in body.notes:
        if len(events_of(note)) != 1:
            raise ValueError("a note must have exactly one event")
        if note.clicked is not None and not 0 <= note.clicked.seat < rules.panel.clickers:
            raise ValueError("a click is from a judge who is not on the panel")
    if body.verdict is not None:
        card, points = body.verdict.card, body.verdict.points
        has_every_mark = points.marks.keys() <= card.marks.keys() & rules.categories.keys()
        if body.setup.round is None or card.clicks.keys() != points.by_judge.keys() or not has_every_mark:
            raise ValueError("its score does not fit its round")
