"""A ChartRun is a round that follows a chart. It earns a letter grade, and a best for its song and level."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from components.definitions.content import Content
from components.definitions.players import Level
from components.definitions.routines import RoutinePlan
from components.round import JudgingLog
from game.performer.timing.grades import Graded
from game.play.performance import Performance
from game.play.profile import Profile
from game.play.results import RoundOutcome, remark_on
from game.play.songs.charts import Song
from game.routines.fitting import setup_of

NOTE_WORTH = {"perfect": 1.0, "good": 0.8, "rough": 0.5, "miss": 0.0}
LETTERS = (("S", 0.95), ("A", 0.85), ("B", 0.7), ("C", 0.5), ("D", 0.0))  # each with the least accuracy that earns it


def accuracy_of(content: Content, plan: RoutinePlan, log: JudgingLog, marks: Sequence[Graded]) -> float:
    """Return the mean worth of the notes, times the share of the chart's scoring steps that were landed.

    A miss takes later notes away with it, so the notes alone would flatter a player who dropped out.
    """
    elements = content.elements
    asked = Counter(step.element for step in plan.steps if step.element in elements and elements[step.element].clicks)
    seen = [credit.landing.element for credit in log.credits]
    landed = sum(min(times, sum(content.counts_as(each, name) for each in seen)) for name, times in asked.items())
    return fmean(NOTE_WORTH[mark.grade] for mark in marks) * landed / asked.total() if marks and asked else 0.0


def letter_for(accuracy: float) -> str:
    return next(letter for letter, least in LETTERS if accuracy >= least)


class ChartRun(Performance):
    def __init__(self, profile: Profile, content: Content, song: Song, level: Level, chart: RoutinePlan) -> None:
        """Play with the chart's own gear and the same judges each time, so that one try compares with another."""
        setup = setup_of(content, chart, own_music=song.own, left_handed=profile.settings.left_handed)
        super().__init__(profile, content, setup, "guided", plan=chart, level=level)
        self.song, self.chart = song, chart

    def again(self) -> "ChartRun":
        return ChartRun(self.profile, self.content, self.song, self.level, self.chart)

    def best_so_far(self) -> float | None:
        best = self.profile.song_best(self.song.key, self.style)
        return best.final if best else None

    def finish(self) -> RoundOutcome:
        result, key = super().finish(), self.song.key
        accuracy = accuracy_of(self.content, self.chart, self.session.simulation.log, self.marks)
        best = self.profile.song_best(key, self.style, result.is_modded)
        self.profile.keep_song(key, self.style, result.is_modded, result.score.final, accuracy)
        letter = letter_for(accuracy)
        remark = remark_on(result.score, best.final if best else None, self.style, result.is_modded)
        return result._replace(remark=f"Grade {letter}. {remark}".strip(), grade=(letter, accuracy))
