"""Measures how the notes and landings fit the music: `python -m tools.beat [FIRST_SEED [SEEDS]]`."""

from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations
from statistics import fmean
from typing import NamedTuple, get_args

from components.definitions.elements import Division
from components.definitions.players import Level
from components.music import Music
from game.choices import Choices, complete
from game.performer.bots.bot import BotPlayer, steadiest_bot
from game.performer.timing.cues import LEVELS, Cue
from game.scoring.judging import score_of
from game.staging import build
from systems.music import half_beat_at
from systems.statistics import off_beat
from tools.base_pack import CONTENT, seed_parser

ON_THE_GRID = 0.017  # s
TRACKS = [name for name, track in CONTENT.music.items() if 100 <= track.bpm <= 150]


class Measures(NamedTuple):
    notes_a_second: float
    cues_on_grid: float  # This and the next are shares.
    landings_on_beat: float
    landings: float
    misses: float
    score: float


Notes = tuple[tuple[str, int, int], ...]  # the kind and hand of each, and its half-beats before the last
Heard = dict[tuple[str, float], list[Notes]]  # every performance, by element and tempo


def notes_of(cues: tuple[Cue, ...], music: Music) -> Notes:
    numbers = [round(half_beat_at(music, cue.tick)) for cue in cues]
    return tuple((cue.kind, cue.side, numbers[-1] - number) for cue, number in zip(cues, numbers, strict=True))


def measure(division: Division, level: Level, seed: int, heard: Heard) -> Measures:
    """Let the steadiest bot improvise a Prelim, and add its notes to `heard`. The seeds take the tracks in turn."""
    choices = Choices(round="prelim", division=division, music=TRACKS[seed % len(TRACKS)], seed=seed)
    simulation = build(CONTENT, complete(CONTENT, choices))
    bot, state, music = (
        BotPlayer(simulation, steadiest_bot(CONTENT), seed, level=level),
        simulation.round_state,
        simulation.music,
    )
    while state.phase != "over":
        simulation.step(bot.command())
        planner = bot.pilot.planner
        pick = planner.pick if planner.began == state.tick - 1 else None
        if pick and pick.scheduled and CONTENT.elements[pick.name].clicks:
            heard[pick.name, music.bpm].append(notes_of(pick.scheduled.cues, music))
    assert state.round is not None
    cues = [mark.cue.tick for mark in bot.guided.timing.marks]
    landings = [credit.landing.tick for credit in simulation.log.credits if credit.landing.clicks]
    return Measures(
        len(cues) / state.round.seconds,
        fmean(abs(off_beat(music, tick)) <= ON_THE_GRID for tick in cues),
        fmean(abs(off_beat(music, tick)) <= state.rules.evaluation.beat_window for tick in landings),
        len(landings),
        len(simulation.log.misses),
        score_of(simulation, "").final,
    )


def row(division: Division, level: Level, seeds: range) -> str:
    """Return the mean figures. `same_notes` counts the pairs of performances of a trick whose notes are the same."""
    heard: Heard = defaultdict(list)
    means = map(fmean, zip(*(measure(division, level, seed, heard) for seed in seeds), strict=True))
    figures = [f"{name} {mean:.2f}" for name, mean in zip(Measures._fields, means, strict=True)]
    pairs = [one == other for each in heard.values() for one, other in combinations(each, 2)]
    return f"{division} {level}: {', '.join(figures)}, same_notes {sum(pairs)} of {len(pairs)}"


if __name__ == "__main__":
    asked = seed_parser(__doc__, 20).parse_args()
    seeds = range(asked.first_seed, asked.first_seed + asked.seeds)
    with ProcessPoolExecutor() as pool:
        jobs = [pool.submit(row, each, level, seeds) for each in get_args(Division) for level in LEVELS]
        for job in jobs:
            print(job.result(), flush=True)
