"""Knows a row or a column of totals, or of means, by its arithmetic. A word only settles what that leaves in doubt."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

WORD = re.compile(r"((grand |sub-?)?total[se]?|sum(me|a)?|somme|gesamt|average|avg|mean|合計|平均)\W*", re.IGNORECASE)
ENOUGH_FOR_A_MEAN = 3  # cells that could have been otherwise: one middling player is often the mean of two in fewer
GLARING = 1.5  # times anybody's figure, at which a row that is called a total is one, even if it adds up wrongly


class Figure(NamedTuple):
    value: float
    rounding: float  # half of its last written digit
    must_be_whole: bool


@dataclass(slots=True)
class Tally:
    """Of the figures that a total would be made from."""

    count: int = 0
    total: float = 0.0
    least: float = inf
    most: float = -inf

    def add(self, value: float) -> None:
        self.count, self.total = self.count + 1, self.total + value
        self.least, self.most = min(self.least, value), max(self.most, value)


def is_a_summary(label: str, cells: Iterable[tuple[Figure, Tally]], may_be_a_mean: bool = True) -> bool:
    """Every figure is a sum or a mean, and enough of them could have been otherwise."""
    sums, means, is_no_person = 0, 0, not label or WORD.fullmatch(label) is not None
    for (value, rounding, must_be_whole), parts in cells:
        is_sum = abs(value - parts.total) < 1e-6
        off_the_mean = abs(value - parts.total / parts.count) if parts.count else inf
        if not is_sum and off_the_mean > rounding + 1e-9:
            return False
        sums += is_sum and parts.count > 1 and parts.total > parts.most
        means += not is_sum and off_the_mean < 0.06 and parts.least < parts.most
        is_no_person |= must_be_whole and not value.is_integer()
    return is_no_person or bool(sums) or (may_be_a_mean and means >= ENOUGH_FOR_A_MEAN)


def summary_rows(rows: Sequence[tuple[str, Mapping[str, Figure]]]) -> list[int]:
    """Those that sum up everybody above them, or their own group; and the first, if it sums up all below it."""
    found: list[int] = []
    above, group, below = (defaultdict[str, Tally](Tally) for _ in range(3))
    for key, figure in (cell for _, figures in rows[1:] for cell in figures.items()):
        below[key].add(figure.value)
    for at, (label, figures) in enumerate(rows):
        is_at_an_end = at == 0 or at >= len(rows) - 2
        among = [below] * (len(rows) > 1) if at == 0 else [above, group]
        cells = [[(figure, tallies[key]) for key, figure in figures.items()] for tallies in among]
        if any(is_a_summary(label, each, is_at_an_end and len(rows) > 2 + (at == 0)) for each in cells if each) or (
            WORD.fullmatch(label) and _is_unlike_a_player(figures, above if at else below)
        ):
            found.append(at)
            group.clear()
            continue
        for key, figure in figures.items():
            above[key].add(figure.value)
            group[key].add(figure.value)
    return found


def _is_unlike_a_player(figures: Mapping[str, Figure], others: Mapping[str, Tally]) -> bool:
    """For a total that is out of date, or only of some columns."""
    filled = {key: tally for key, tally in others.items() if tally.count}
    large = [
        figure.value > GLARING * filled[key].most
        for key, figure in figures.items()
        if key.startswith(("plus", "te")) and key in filled
    ]
    return 2 * len(figures) <= len(filled) or (bool(large) and all(large))
