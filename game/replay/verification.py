"""Simulates a replay's Commands again, and says what that proves."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Literal, NamedTuple

from game.recording.recording import CHECKPOINT_TICKS
from game.replay.comparing import differing_rows, has_same_events, has_same_hashes, has_same_score, has_same_track
from game.replay.container import TooNew, read
from game.replay.model import SIMULATION_VERSION, Body, Replay
from game.replay.resuming import played_again
from game.replay.trust import has_beat_on_trust, has_field_on_trust, modified

Status = Literal["verified", "other-version", "diverged", "edited"]
MOST_NAMED = 8  # modified entries, in the message


class Finding(NamedTuple):
    status: Status
    message: str
    final: float | None = None
    hash: str | None = None
    tick: int | None = None
    modified: list[str] | None = None  # None if it is from a newer game
    field_on_trust: bool = False
    beat_on_trust: bool = False


def verify_file(path: Path) -> Finding:
    """A newer game's header can be read even when the rest of its file cannot."""
    try:
        return verify(read(path))
    except TooNew as newer:
        return _too_new(newer.version)


def _too_new(version: int) -> Finding:
    versions = f"simulation version {version}, and this is version {SIMULATION_VERSION}"
    return Finding("other-version", f"It was made by a newer game, with {versions}. Update the game to check it.")


def verify(replay: Replay) -> Finding:
    if replay.header.simulation > SIMULATION_VERSION:
        return _too_new(replay.header.simulation)
    return verdict_on(replay, played_again(replay))


def verdict_on(replay: Replay, again: Replay) -> Finding:
    """`again` is what its Commands give now."""
    body = replay.body
    status, message, tick = _judge(replay, again)
    trust = (modified(replay), has_field_on_trust(body), has_beat_on_trust(body))
    return Finding(status, " ".join([message, *_caveats(*trust)]), again.header.final, again.body.hash, tick, *trust)


def _judge(stored: Replay, found: Replay) -> tuple[Status, str, int | None]:
    if not has_same_hashes(stored.body, found.body):
        tick = stored.body.first_tick + _first_difference(stored.body, found.body)
        causes = "They or its content were changed, or this machine's arithmetic differs."
        return "diverged", f"It diverged at tick {tick}: its Commands do not do what it recorded. {causes}", tick
    same = {
        "track": has_same_track(stored.body, found.body),
        "events": has_same_events(stored.body, found.body),
        "score": has_same_score(stored, found),
    }
    if changed := " or ".join(part for part, is_same in same.items() if not is_same):
        return "edited", f"It was edited: its Commands replay, but do not give its {changed}.", None
    return "verified", "Verified: its Commands give its hashes, its track and its score.", None


def _first_difference(stored: Body, found: Body) -> int:
    """In Commands. The checkpoints say in which second; the track, if it shows it, on which tick."""
    pairs = enumerate(zip_longest(stored.checkpoints, found.checkpoints))
    second = next((number for number, (one, other) in pairs if one != other), len(found.checkpoints))
    latest = min((second + 1) * CHECKPOINT_TICKS, stored.commands.rows)
    rows = differing_rows(stored, found) if stored.track_from == found.track_from else []
    return next((row for row in rows if second * CHECKPOINT_TICKS < row <= latest), latest)


def _caveats(entries: list[str], field: bool, beat: bool) -> Iterator[str]:
    if entries:
        more = f" and {len(entries) - MOST_NAMED} more" * (len(entries) > MOST_NAMED)
        yield f"It is modded: it differs from the base pack in {', '.join(entries[:MOST_NAMED])}{more}."
    if field:
        yield "Its score is scaled by its rivals' cards, which are taken on trust."
    if beat:
        yield "It was played to the player's own music, whose beat is taken on trust."
