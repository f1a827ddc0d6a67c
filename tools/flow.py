"""Measures how the pro bot's Finals flow at 128 bpm: `python -m tools.flow [FIRST_SEED [SEEDS [DIVISION...]]]`.

A landing on string is each time that the yo-yo's gap takes a strand, whether or not an element ends there.
"""

from bisect import bisect_left
from collections import Counter
from math import inf
from statistics import fmean
from typing import NamedTuple

from components.command import TICK_RATE, ticks
from components.definitions.content import Content
from components.definitions.players import Level
from components.events import Credited, PhysicsEvent
from components.music import BEATS_PER_BAR
from components.yoyo import HELD, LOOSE
from game.choices import Choices, complete
from game.performer.bots.bot import BotPlayer
from game.scoring.judging import score_of
from game.staging import build
from systems.recognition.matching import TOUCH_DOWNS
from tools.base_pack import CONTENT, seed_parser

BOT, ROUND, BPM, PASSAGE_BARS = "pro", "final", 128, 4
SHORTEST_FLIGHT = ticks(0.05)  # Strands that the gap takes closer together than this are one landing.


class Final(NamedTuple):
    seconds: float
    score: float
    misses: int
    credits: list[Credited]  # those that the judges weighed
    landings: list[int]  # the tick of each landing on string
    notes: int
    longest_run: float  # s for which no yo-yo was in a hand or lost
    highest: float  # m above the chest


def played(content: Content, division: str, seed: int, level: Level = "normal") -> Final:
    music = next(name for name, track in content.music.items() if track.bpm == BPM)
    simulation = build(content, complete(content, Choices(round=ROUND, division=division, music=music, seed=seed)))
    player, state = BotPlayer(simulation, content.bots[BOT], seed, level=level), simulation.round_state
    seconds, landings = state.rules.rounds[ROUND].seconds, list[int]()
    run, longest, highest = 0, 0, -inf
    while state.phase != "over":
        simulation.step(player.command())
        is_taken = any(isinstance(each, PhysicsEvent) and each.kind in TOUCH_DOWNS for each in state.events)
        is_apart = not landings or state.tick - landings[-1] >= SHORTEST_FLIGHT
        if is_taken and is_apart and state.tick < ticks(seconds):
            landings.append(state.tick)
        run = 0 if any(yoyo.state in (HELD, LOOSE) for yoyo in simulation.yoyos) else run + 1
        longest, highest = max(longest, run), max(highest, simulation.yoyos[0].position.y)
    credits, misses = [credit for credit in simulation.log.credits if credit.is_weighed], len(simulation.log.misses)
    score, notes = score_of(simulation, "").final, len(player.guided.timing.marks)
    return Final(seconds, score, misses, credits, landings, notes, longest / TICK_RATE, highest)


def best_passage(landings: list[int]) -> float:
    """Return the most landings a second over any PASSAGE_BARS bars."""
    seconds = PASSAGE_BARS * BEATS_PER_BAR * 60 / BPM
    counts = (bisect_left(landings, tick + ticks(seconds)) - first for first, tick in enumerate(landings))
    return max(counts, default=0) / seconds


def thirds(final: Final) -> list[float]:
    """Return the clicks that each third of the round earned."""
    length = ticks(final.seconds) // 3
    return [sum(each.worth for each in final.credits if each.landing.tick // length == third) for third in range(3)]


def family_shares(content: Content, finals: list[Final]) -> dict[str, tuple[float, float]]:
    """Return each family's share of the scoring landings and of the clicks, with the commonest first."""
    landings, clicks = Counter[str](), dict[str, float]()
    for credit in (credit for final in finals for credit in final.credits if credit.worth):
        element = content.elements.get(credit.landing.element)
        family = str(element.family) if element else "unnamed"
        landings[family] += 1
        clicks[family] = clicks.get(family, 0.0) + credit.worth
    total = sum(clicks.values())
    return {family: (count / landings.total(), clicks[family] / total) for family, count in landings.most_common()}


def report(content: Content, division: str, seeds: range) -> list[str]:
    finals = [played(content, division, seed) for seed in seeds]
    earned = [thirds(final) for final in finals]
    first, middle, last = map(fmean, zip(*earned, strict=True))
    least = min(each[2] / max(1.0, each[0]) for each in earned)
    shares = (f"{name} {part:.0%}/{paid:.0%}" for name, (part, paid) in family_shares(content, finals).items())
    score, misses = fmean(each.score for each in finals), fmean(each.misses for each in finals)
    lines = [
        f"{division}: {score:.1f} points, {misses:.1f} misses",
        f"  clicks by thirds: {first:.0f}, {middle:.0f}, {last:.0f}",
        f"  last third against the first: {last / max(1.0, first):.0%}, and {least:.0%} at the least",
        f"  families, by scoring landings/clicks: {', '.join(shares)}",
    ]
    if division == "1A":
        passages, hard = [best_passage(each.landings) for each in finals], played(content, division, seeds[0], "hard")
        lines += [
            f"  landings on string: {fmean(len(each.landings) / each.seconds for each in finals):.2f} a second",
            f"  best {PASSAGE_BARS} bars: {fmean(passages):.2f} a second, and {min(passages):.2f} at the least",
            f"  notes on Hard, with the first seed: {hard.notes / hard.seconds:.2f} a second",
        ]
    elif division == "2A":
        lines.append(f"  longest run without a catch: {fmean(each.longest_run for each in finals):.1f} s")
    elif division == "4A":
        lines.append(f"  highest toss: {fmean(each.highest for each in finals):.2f} m above the chest")
    return lines


if __name__ == "__main__":
    parser = seed_parser(__doc__, 10)
    parser.add_argument("divisions", nargs="*", type=str.upper)
    asked = parser.parse_args()
    seeds = range(asked.first_seed, asked.first_seed + asked.seeds)
    for each in asked.divisions or CONTENT.rules[CONTENT.feel.defaults.rules].divisions:
        print(*report(CONTENT, each, seeds), sep="\n", flush=True)
