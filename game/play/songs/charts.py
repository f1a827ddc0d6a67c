"""A chart is a routine for one song at one level. This module finds a song's charts, and composes missing ones."""

from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from msgspec import json
from msgspec.structs import replace

from components.command import TICK_RATE
from components.definitions.content import Content
from components.definitions.music import OwnMusic
from components.definitions.players import Level
from components.definitions.routines import RoutinePlan
from components.music import BEATS_PER_BAR
from game.audio.song_library import Songs
from game.background.worker import report
from game.choices import Choices, Setup, complete
from game.errors import UserError, look_up
from game.packs.survivors import with_survivors
from game.routines.drafting import blank, composed_steps
from game.routines.files import new_routine_bytes, read_routine
from game.routines.fitting import missing_from
from game.storage.files import home, write_file
from game.storage.paths import path_of
from systems.music import own_music, tick_of

OVERRUN = 4.0  # s by which a chart may outlast a player's own song


class Song(NamedTuple):
    key: str  # A track's id, or the digest of a player's own song. Its bests are kept under this.
    name: str
    bpm: float
    description: str
    own: OwnMusic | None = None


def songs_of(content: Content, own: Songs) -> list[Song]:
    """Return the tracks from slow to fast, and then the player's own songs."""
    tracks = [Song(key, each.name, each.bpm, each.description) for key, each in content.music.items()]
    brought = {each.digest: each for each in own.values() if each.digest}
    return [
        *sorted(tracks, key=lambda song: song.bpm),
        *(Song(key, path_of(each.file).stem, each.bpm, each.file, each) for key, each in brought.items()),
    ]


def _seconds_of(own: OwnMusic) -> float | None:
    bars = sum(stretch.bars for stretch in own.sections)
    return tick_of(own_music(own, 1), bars * BEATS_PER_BAR) / TICK_RATE if bars else None


def setup_for(content: Content, song: Song, level: Level) -> Setup:
    """Return the Setup to compose a chart for. It has the level's round, or a shorter one if the song is short."""
    rounds = content.rules[content.feel.defaults.rules].rounds
    lengths = {name: each.seconds for name, each in rounds.items() if each.ladder is None}
    usual = look_up("level of chart", content.feel.charts, level).round
    longest = look_up("freestyle round", lengths, usual)
    if song.own is not None and (seconds := _seconds_of(song.own)) is not None and seconds + OVERRUN < longest:
        fitting = [name for name in lengths if lengths[name] <= seconds + OVERRUN]
        usual = max(fitting, key=lambda name: lengths[name], default=min(lengths, key=lambda name: lengths[name]))
    return complete(content, Choices(round=usual, music=None if song.own else song.key, own_music=song.own))


def chart_file(song: Song, level: Level) -> Path:
    """Return where a composed chart is kept. The name changes with the song's beat, but not with its file's name."""
    beat = replace(song.own, file="") if song.own else song.bpm
    return home() / "charts" / f"{song.key}-{sha256(json.encode(beat)).hexdigest()[:8]}-{level}.toml"


def find_chart(content: Content, song: Song, level: Level) -> RoutinePlan | None:
    """Return a pack's chart, or else one that was composed earlier and can still be played whole."""
    recipe = content.feel.charts.get(level)
    if recipe and (plan := content.routines.get(f"{song.key}-{recipe.bot}")) and plan.music == song.key:
        return plan
    try:
        plan = with_survivors(read_routine(chart_file(song, level)), content.survivors)
    except UserError:
        return None
    return None if missing_from(content, replace(plan, music=None), {}) else plan


def compose_chart(content: Content, song: Song, level: Level) -> RoutinePlan:
    """Compose a chart, which takes some seconds. In a worker process, this reports its progress."""
    setup = setup_for(content, song, level)
    style = look_up("bot", content.players, content.feel.charts[level].bot)
    seconds, steps = content.rules[setup.rules].rounds[str(setup.round)].seconds, []
    for played in composed_steps(content, setup, style, setup.seed):
        steps.append(played.step())
        report(min(1.0, played.end / TICK_RATE / seconds), "")
    if not steps:
        raise UserError(f"no chart can be composed for {song.name} with the packs that are loaded")
    return replace(blank(setup, f"{song.name[:50]}, {level}"), power=style.power, steps=tuple(steps))


def keep_chart(song: Song, level: Level, plan: RoutinePlan) -> None:
    """Write a chart. Whatever was in its file could not be played, and is backed up as any replaced file is."""
    file = chart_file(song, level)
    write_file(file, new_routine_bytes(plan, file))
