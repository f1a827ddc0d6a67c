"""The clock of the round is its music."""

from components.command import TICK_RATE, ticks
from components.definitions.music import Track
from components.music import BEATS_PER_BAR, Music, Passage
from components.round import Stage
from components.yoyo import HELD, Yoyo
from systems.entities import each, the


def keep_time(stage: Stage) -> None:
    stage.tick += 1
    music = the(Music)
    music.beat = beat_at(music, stage.tick)
    if stage.phase == "count-in" and stage.tick >= 0:
        stage.phase = "playing"
    elif stage.round is not None and stage.tick >= stage.round.seconds * TICK_RATE:
        home = all(yoyo.state == HELD for _, yoyo in each(Yoyo))
        grace_is_up = stage.tick >= ticks(stage.round.seconds + stage.rules.deductions.grace_seconds)
        stage.phase = "over" if home or grace_is_up else "overtime"
    music.playing = stage.phase == "playing"


def beat_at(music: Music, tick: int) -> float:
    return tick * music.bpm / (60 * TICK_RATE)


def arrange(track: Track, seconds: float) -> tuple[Passage, ...]:
    """Share out the whole bars that fit before the last second, which is left for the final chord to ring.

    Sections take pairs of bars. In a short round the slightest are left out.
    """
    bars = max(1, int((seconds - 1) * track.bpm / 60 / BEATS_PER_BAR))
    running = [0.0]
    for section in track.sections:
        running.append(running[-1] + section.weight)
    edges = [min(bars, 2 * round(bars * weight / running[-1] / 2)) for weight in running[:-1]] + [bars]
    return tuple(
        Passage(index, edges[index], edges[index + 1] - edges[index], section.energy)
        for index, section in enumerate(track.sections)
        if edges[index + 1] > edges[index]
    )
