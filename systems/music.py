"""The clock of the round is its music."""

from components.command import TICK_RATE, ticks
from components.definitions.music import OWN_PHRASE_BARS, OwnMusic, Track
from components.music import BEATS_PER_BAR, Music, Passage
from components.round import Stage
from components.yoyo import HELD, Yoyo
from systems.entities import each


def keep_time(stage: Stage) -> None:
    stage.tick += 1
    if stage.phase == "count-in" and stage.tick >= 0:
        stage.phase = "playing"
    elif stage.round is not None and stage.tick >= stage.round.seconds * TICK_RATE:
        home = all(yoyo.state == HELD for _, yoyo in each(Yoyo))
        grace_is_up = stage.tick >= ticks(stage.round.seconds + stage.rules.deductions.grace_seconds)
        stage.phase = "over" if home or grace_is_up else "overtime"


def beat_at(music: Music, tick: float) -> float:
    """Since the first; negative during the count-in."""
    return (tick / TICK_RATE - music.first_beat) * music.bpm / 60


def tick_of(music: Music, beat: float) -> int:
    return ticks(music.first_beat + beat * 60 / music.bpm)


def bars_in(music: Music) -> int:
    return music.passages[-1].first_bar + music.passages[-1].bars


def energy_at(music: Music, beat: float) -> float:
    bar = beat / BEATS_PER_BAR % bars_in(music) if music.repeats and beat >= 0 else beat / BEATS_PER_BAR
    return next((each.energy for each in music.passages if each.first_bar <= bar < each.first_bar + each.bars), 0.0)


def whole_bars(bpm: float, seconds: float) -> int:
    """Those that fit before the last second, which is left for the final chord to ring."""
    return max(1, int((seconds - 1) * bpm / 60 / BEATS_PER_BAR))


def arrange_own(own: OwnMusic, seconds: float) -> tuple[Passage, ...]:
    bars = whole_bars(own.bpm, seconds - own.first_beat)
    starts = range(0, bars, OWN_PHRASE_BARS)
    energies = zip(starts, (*own.energies, *(0.0,) * len(starts)), strict=False)
    return tuple(Passage(0, start, min(OWN_PHRASE_BARS, bars - start), energy) for start, energy in energies)


def arrange(track: Track, seconds: float) -> tuple[Passage, ...]:
    """Shares out the bars in pairs. In a short round the slightest sections are left out."""
    bars = whole_bars(track.bpm, seconds)
    running = [0.0]
    for section in track.sections:
        running.append(running[-1] + section.weight)
    edges = [min(bars, 2 * round(bars * weight / running[-1] / 2)) for weight in running[:-1]] + [bars]
    return tuple(
        Passage(index, edges[index], edges[index + 1] - edges[index], section.energy)
        for index, section in enumerate(track.sections)
        if edges[index + 1] > edges[index]
    )
