"""In this ceremony the judges hold up their marks one by one, and the score builds from them."""

from typing import NamedTuple

from components.definitions.careers import MEDALS
from game.play.commentary import whose
from game.play.performance import Performance
from game.play.results import RoundOutcome
from game.scoring.scores import Score, net, shown_final, shown_score
from game.scoring.wording import counted_rows
from game.screens.ceremony.ceremony import Ceremony
from game.screens.ceremony.judges import DESK, draw_judge
from game.screens.shell.app import App
from systems.rendering.flat.awards import METALS, draw_medal, draw_star
from systems.rendering.flat.canvas import Rect
from systems.rendering.flat.lettering import width_of
from systems.rendering.flat.palette import BAD, CYAN, DIM, GOLD, GOOD, INK, NIGHT, ZEST, Colour, faded

FIRST = 0.4  # The seconds before the first paddle is raised.
SLOWEST, ALL_PADDLES = 0.4, 3.6  # The most seconds between two paddles, and for all of them.
EACH_AWARD = 0.45  # The seconds between two awards.
MOST_ACROSS, MOST_AWARDS = 8, 6


class Paddle(NamedTuple):
    heading: str
    figure: str
    points: float  # What the paddle adds to the score.
    colour: Colour


def paddles_of(performance: Performance, score: Score) -> list[list[Paddle]]:
    """Return the paddles in rows. A mean may be trimmed, so each total is shared evenly to add up to the true score."""
    state, card = performance.session.round_state, score.card
    assert state.round is not None
    clicks = [
        Paddle(f"Judge {judge}", f"{net(pair):g}", score.technical / len(card.clicks), CYAN)
        for judge, pair in card.clicks.items()
        if state.round.technical
    ]
    if card.technical is not None:
        clicks = [Paddle("Rungs", f"{performance.session.simulation.log.rungs.count(True)}", card.technical, CYAN)]
    weight, categories = state.round.evaluation, state.rules.categories
    marks = [
        Paddle(categories[code].name, f"{mark:.1f}", mark * weight / 10 / len(score.marks), GOLD)
        for code, mark in score.marks.items()
    ]
    rows = counted_rows(state.content, state.round, card)
    own = [Paddle(row.words, row.counted, row.points, GOOD if row.points >= 0 else BAD) for row in rows]
    if (deducted := score.deductions + sum(min(0.0, row.points) for row in rows)) > 1e-9:
        own.append(Paddle("Deductions", f"−{deducted:g}", -deducted, BAD))
    fits_one_row = len(clicks) + len(own) <= MOST_ACROSS and not marks
    return [row for row in ([clicks + own] if fits_one_row else [clicks, marks + own]) if row]


def _halves(row: list[Paddle]) -> list[list[Paddle]]:
    middle = (len(row) + 1) // 2
    return [row[:middle], row[middle:]] if len(row) > MOST_ACROSS // 2 else [row]


class MarksCeremony(Ceremony):
    fold = 680
    lingers = 3.0

    def __init__(self, app: App, performance: Performance, result: RoundOutcome) -> None:
        super().__init__(app)
        self.result, self.title = result, f"Marks for {whose(performance.occasion.player)} round"
        self.player, self.rows = performance.occasion.player, paddles_of(performance, result.score)
        count = sum(map(len, self.rows))
        self.pitch = min(SLOWEST, ALL_PADDLES / max(1, count))
        self.verdict_at = FIRST + self.pitch * count + 0.3
        goals = {**performance.occasion.goals, **result.goals}
        self.goals = [(goal.name, name in result.goals) for name, goal in goals.items()][:MOST_AWARDS]
        self.lasts = self.verdict_at + EACH_AWARD * (len(self.goals) + bool(result.medals))
        self.cues = [(FIRST + self.pitch * number, "clicker") for number in range(count)] + [(self.verdict_at, "count")]
        self.cues += [(self._award_at(number), "perfect") for number, (_, is_won) in enumerate(self.goals) if is_won]
        self.cues += [(self.lasts, "applause")] * bool(result.medals)

    def _award_at(self, number: int) -> float:
        return self.verdict_at + EACH_AWARD * (number + 1)

    def draw_content(self) -> None:
        canvas, page, number, so_far = self.canvas, self.page, 0, 0.0
        rows = [half for row in self.rows for half in _halves(row)] if self.is_folded else self.rows
        for row, paddles in enumerate(rows):
            pitch, top = min(200.0, (page.width - 100) / len(paddles)), 104 + 146 * row + 73 * (len(rows) == 1)
            for place, paddle in enumerate(paddles):
                shown = self.arrived(FIRST + self.pitch * number)
                rect = Rect(page.centre_x + 5 + pitch * (place - len(paddles) / 2), page.y + top, pitch - 10, 132)
                self._draw_paddle(rect, paddle, number, shown)
                number, so_far = number + 1, so_far + shown * paddle.points
        score, is_final = self.result.score, self.age >= self.verdict_at
        figure = shown_final(score) if is_final else shown_score(so_far)
        canvas.text(figure, *self._verdict(0, 0), 104, ZEST if is_final else INK, "display", "centre", 500)
        tint = faded(GOLD, self.arrived(self.verdict_at))
        canvas.text(self.result.remark, *self._verdict(0, 72), 24, tint, "display", "centre")
        self.portrait(
            self.player,
            self._verdict(0, -170) if self.is_folded else self._verdict(-500 if self.result.grade else -340, 12),
            78,
        )
        self._draw_awards()
        if self.result.grade is not None and is_final:
            self._draw_grade(*self.result.grade)

    def draw_footer(self, hint: str) -> None:
        words = "The judges' clicks are measured against par to make your score. Medals and bests go by it."
        super().draw_footer(words if self.result.score.card.clicks and self.result.score.technical else hint)

    def _verdict(self, across: float, down: float) -> tuple[float, float]:
        """Return a place that is measured from the middle of the score."""
        return self.page.centre_x + across, self.page.y + (960 if self.is_folded else 466) + down

    def _draw_grade(self, letter: str, accuracy: float) -> None:
        canvas, (x, y), shown = self.canvas, self._verdict(-290, 0), self.arrived(self.verdict_at)
        canvas.inked_disc((x, y), 54 + 24 * (1 - shown), GOLD, 4)
        canvas.text(letter, x, y, 76, NIGHT, "display", "centre")
        canvas.text(f"{int(100 * accuracy)}% accuracy", x, y + 72, 18, faded(INK, shown), "bold", "centre")

    def _draw_paddle(self, rect: Rect, paddle: Paddle, seat: int, shown: float) -> None:
        canvas, card = self.canvas, draw_judge(self.canvas, rect, seat, shown, paddle.colour, paddle.points < 0)
        if shown > 0.5:
            size = min(40, int((card.width - 12) / max(1.0, width_of(paddle.figure, "display"))))
            canvas.text(paddle.figure, card.centre_x, card.centre_y, size, NIGHT, "display", "centre")
        canvas.text(paddle.heading, rect.centre_x, rect.bottom - DESK / 2, 15, INK, "bold", "centre", rect.width)

    def _draw_awards(self) -> None:
        canvas, across = self.canvas, min(2 if self.is_folded else 3, len(self.goals))
        for number, (name, is_won) in enumerate(self.goals):
            rect = Rect(
                *self._verdict(5 + 330 * (number % across - across / 2), 106 + 50 * (number // across)), 320, 42
            )
            if shown := self.arrived(self._award_at(number)):
                canvas.panel(rect)
                draw_star(canvas, (rect.x + 26, rect.centre_y), 14 + 14 * (1 - shown), is_won)
                canvas.text(name, rect.x + 52, rect.centre_y, 18, INK if is_won else DIM, "bold", room=256)
        if self.result.medals and self.age >= self.lasts:
            rank, size = self.result.medals - 1, 44 + 30 * (1 - self.arrived(self.lasts))
            draw_medal(canvas, self._verdict(300, 10), size, rank)
            canvas.text(MEDALS[rank], *self._verdict(300, 74), 22, METALS[rank], "display", "centre")
