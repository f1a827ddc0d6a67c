"""Statistics describe a routine by its landed elements. No rulebook maps marks to numbers, so this mapping is ours.

Each statistic runs from 0 to 1 and comes with its reason in words. To add one, write a function here and list it at the
end of the file.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from math import fsum, inf
from typing import NamedTuple

from components.command import TICK_RATE
from components.definitions.elements import Element
from components.definitions.rules import Round, Rules
from components.events import Credited, Landed, Missed
from components.music import BEATS_PER_BAR, Music
from components.round import JudgingLog
from systems.freshness import fair_share
from systems.music import beat_at, beat_seconds, half_beat_at

# The FULL_ values are those that earn full marks.
FULL_KINDS = 0.8  # different elements, as a share of the landings that full pace asks of the first minute
FULL_CLICKS = 2.5  # mean value of an element
FULL_SIZE = 2.0  # m across an element's flight
FULL_TRAVEL = 0.5  # share of the stage's width
LULL_SECONDS = 5.0  # a gap between landings beyond which the performer looks lost
CLEAN = 0.1  # roughness
IN_TIME = 0.16  # the roughness that a note leaves when it is two fifths of the way to its window's edge
CUE_BEATS = 1.0  # how near to the start of a section a landing counts as marking it


class Evidence(NamedTuple):
    landings: list[Landed]
    log: JudgingLog
    music: Music
    rules: Rules
    seconds: float
    elements: Mapping[str, Element]
    division: str


def measure(
    log: JudgingLog, music: Music, rules: Rules, round_: Round, elements: Mapping[str, Element], division: str
) -> tuple[tuple[str, float, str], ...]:
    """Return each statistic's name, value and reason. A sparse routine is scaled down, so idling earns nothing."""
    credits = [credit for credit in log.credits if credit.is_weighed]
    landings = [credit.landing for credit in credits]
    if not landings:
        return tuple((name, 0.0, "nothing was landed") for name in STATISTICS)
    evidence = Evidence(landings, log, music, rules, round_.seconds, elements, division)
    full_count = rules.evaluation.full_pace * round_.seconds / 60
    fullness = min(1.0, _fresh_count(credits, rules.evaluation.least_fresh) / full_count)
    thin = f"; only {fullness:.0%} of a full routine" if fullness < 0.995 else ""
    readings = {name: statistic(evidence) for name, statistic in STATISTICS.items()}
    return tuple((name, fullness * max(0.0, min(1.0, value)), why + thin) for name, (value, why) in readings.items())


def _fresh_count(credits: list[Credited], least_fresh: float) -> float:
    """Count the landings. One that was paid less than `least_fresh` of its clicks counts for only part."""
    shares = [credit.worth / max(1, credit.landing.clicks) for credit in credits]
    return fsum(share / least_fresh if share < least_fresh else 1.0 for share in shares)


def _mean(values: list[float]) -> float:
    return fsum(values) / len(values)  # fsum is exact, so it has the same bits on every Python


def success(evidence: Evidence) -> tuple[float, str]:
    landed = len(evidence.landings)
    tried = landed + len(evidence.log.misses)
    return (landed / tried) * (landed / tried), f"landed {landed} of {tried}"


def control(evidence: Evidence) -> tuple[float, str]:
    roughness = _mean([landing.roughness for landing in evidence.landings])
    clean = sum(landing.roughness < CLEAN for landing in evidence.landings)
    return 1 - 2 * roughness, f"{clean} of {len(evidence.landings)} landings were clean"


def variety(evidence: Evidence) -> tuple[float, str]:
    """Count different elements, and similar ones for less. Take off what any family has beyond its fair share."""
    rules, elements, names = evidence.rules, evidence.elements, [landing.element for landing in evidence.landings]
    kinds, looks = len(set(names)), len({elements[name].look if name in elements else name for name in names})
    minutes = evidence.seconds / 60
    wanted = FULL_KINDS * rules.evaluation.full_pace * min(minutes, (minutes + 3) / 4)
    families = Counter(elements[name].family for name in names if name in elements and elements[name].family)
    fair = fair_share(rules, evidence.division)
    excess = fsum(max(0.0, count / len(names) - fair) for count in families.values())
    why = f"{kinds} different elements"
    if excess:
        family, count = families.most_common(1)[0]
        why += f", but {count / len(names):.0%} of landings were in the {family} family"
    elif fair < 1 and len(families) > 1:
        why += f", well spread over {len(families)} families"
    return min(1.0, (looks + rules.clicks.alike * (kinds - looks)) / wanted) * (1 - excess), why


def difficulty(evidence: Evidence) -> tuple[float, str]:
    clicks = _mean([float(landing.clicks) for landing in evidence.landings])
    return clicks / FULL_CLICKS, f"elements were worth {clicks:.1f} clicks on average"


def space(evidence: Evidence) -> tuple[float, str]:
    size = _mean([landing.size for landing in evidence.landings])
    places = [landing.place for landing in evidence.landings]
    travel = max(places) - min(places)
    value = 0.6 * min(1.0, size / FULL_SIZE) + 0.4 * min(1.0, travel / (FULL_TRAVEL * evidence.rules.stage.width))
    return value, f"elements spanned {size:.1f} m, over {travel:.1f} m of stage"


def off_beat(music: Music, tick: int) -> float:
    """Return the seconds from the nearest beat or half-beat, which are negative before it."""
    half_beat = half_beat_at(music, tick)
    return (half_beat - round(half_beat)) * beat_seconds(music, tick) / 2


def is_on_beat(music: Music, landing: Landed, window: float) -> bool:
    """Return whether a landing came on a beat or a half-beat, with no jerk from a note that was badly timed."""
    return abs(off_beat(music, landing.tick)) <= window and landing.roughness <= IN_TIME


def rhythm(evidence: Evidence) -> tuple[float, str]:
    music, window = evidence.music, evidence.rules.evaluation.beat_window
    on_beat = sum(is_on_beat(music, landing, window) for landing in evidence.landings)
    cues = [passage.first_bar * BEATS_PER_BAR for passage in music.passages[1:]]
    beats = [beat_at(music, landing.tick) for landing in evidence.landings]
    marked = sum(any(abs(beat - cue) <= CUE_BEATS for beat in beats) for cue in cues)
    value = on_beat / len(beats) + 0.2 * marked / max(1, len(cues))
    return value, f"{on_beat} of {len(beats)} landings on a beat, {marked} of {len(cues)} cues marked"


def arc(evidence: Evidence) -> tuple[float, str]:
    """Measure how closely the clicks follow the music's energy over its sections, by total variation distance."""
    music = evidence.music
    energies = [passage.bars * (passage.energy + 0.05) for passage in music.passages]
    clicks = [0] * len(energies)
    for landing in evidence.landings:
        bar = beat_at(music, landing.tick) / BEATS_PER_BAR
        clicks[max(0, sum(passage.first_bar <= bar for passage in music.passages) - 1)] += landing.clicks
    overlap = fsum(min(e / fsum(energies), c / sum(clicks)) for e, c in zip(energies, clicks, strict=True))
    return 2 * overlap - 1, f"{overlap:.0%} of the difficulty fell where the music has its energy"


def poise(evidence: Evidence) -> tuple[float, str]:
    times = [0.0, *sorted(landing.tick / TICK_RATE for landing in evidence.landings), evidence.seconds]
    lulls = fsum(max(0.0, later - earlier - LULL_SECONDS) for earlier, later in pairwise(times))
    stumbles = len(evidence.log.deductions)
    value = 1 - 2 * lulls / evidence.seconds - 9 * stumbles / evidence.seconds
    return value, f"{lulls:.0f} s of lulls, {stumbles} restart{'s' * (stumbles != 1)}"


def longest_streak(landings: Sequence[Landed], misses: Sequence[Missed]) -> int:
    """Return the most landings that came in a row with no miss between them."""
    stretches = pairwise([-inf, *sorted(miss.tick for miss in misses), inf])
    return max(sum(start < landing.tick <= end for landing in landings) for start, end in stretches)


def show(evidence: Evidence) -> tuple[float, str]:
    streak = longest_streak(evidence.landings, evidence.log.misses)
    big = sum(landing.clicks >= FULL_CLICKS for landing in evidence.landings)
    count = len(evidence.landings)
    return 0.6 * streak / count + 0.4 * min(1.0, 3 * big / count), f"best streak {streak}, {big} big elements"


STATISTICS: dict[str, Callable[[Evidence], tuple[float, str]]] = {
    statistic.__name__: statistic
    for statistic in (success, control, variety, difficulty, space, rhythm, arc, poise, show)
}
