"""The score sheet shows every number of a score, and where it came from."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from components.command import TICK_RATE
from components.definitions.rules import Ladder, Round, Rules
from components.events import Credited
from components.round import JudgingLog
from game.scoring.costs import costliest, lesson_for
from game.scoring.scores import Score, net, shown_score
from game.scoring.wording import CountedRow, counted_rows, parts_of
from game.screens.shell.app import App
from game.screens.stage.lesson import LessonPlay
from game.screens.widgets.progress import draw_bar
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Entry, Widget
from systems.rendering.flat.canvas import Rect
from systems.rendering.flat.lettering import width_of
from systems.rendering.flat.palette import BAD, CYAN, DIM, GOLD, GOOD, INK, ZEST, Colour
from systems.rendering.hud.gauges import clock

VERDICT_WIDTH = 280
NO_REPLAY = "Its replay is gone, so what was landed and missed is not known. The score is from the judges' card."


def band(rules: Rules, mark: float) -> str:
    return next((label for lowest, label in sorted(rules.evaluation.bands, reverse=True) if mark >= lowest), "")


def _fitted(verdict: str) -> tuple[int, list[str]]:
    """Return the size and the lines of a verdict: one large line if that fits, or else two smaller ones."""
    if 26 * width_of(verdict, "display") <= VERDICT_WIDTH:
        return 26, [verdict]
    words = verdict.split()
    splits = [[" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words) + 1)]
    width, lines = min((max(width_of(line, "display") for line in pair), pair) for pair in splits)
    return min(20, int(VERDICT_WIDTH / width)), lines


class Sheet(Screen):
    fold = 572

    def __init__(
        self,
        app: App,
        rules: Rules,
        round_: Round,
        log: JudgingLog | None,
        score: Score,
        verdict: str,
        buttons: Sequence[Entry],
        is_own: bool = False,
    ) -> None:
        """Show a score. `log` is None if only the card is left. The player's own sheet says what to practise."""
        super().__init__(app)
        self.rules, self.round, self.log = rules, round_, log or JudgingLog()
        self.has_log = log is not None
        self.score, self.verdict, self.buttons = score, "Disqualified" if score.card.disqualified else verdict, buttons
        self.title = f"{self.round.name} score sheet"
        self.costs = costliest(app.content, rules, round_, log, score) if is_own and log else []

    def widgets(self) -> list[Widget]:
        pitch = min(190, 568 / len(self.buttons))
        buttons = [Widget(self.at(60 + pitch * at, 618, pitch - 8, 46), *each) for at, each in enumerate(self.buttons)]
        for row, cost in enumerate(self.costs):
            if name := cost.element or lesson_for(self.app.content, cost):
                practise = partial(self._practise, name, cost.element is not None)
                buttons.append(Widget(self.at(508, 510 + 31 * row, 100, 28), "Practise", practise, hint=cost.words))
        return buttons

    def _practise(self, name: str, is_drill: bool) -> None:
        self.app.push(LessonPlay(self.app, name, is_drill, goes_on=False))

    def draw_content(self) -> None:
        heading = f"{self.score.card.player} · {self.rules.name}"
        self.canvas.text(
            heading,
            self.page.right - 60,
            self.page.y + (12 if self.is_folded else 54),
            18,
            DIM,
            align="right",
            room=380,
        )
        self._draw_total(self.at(60, 92, 560, 116))
        self._draw_summary(self.at(60, 420, 560, 186))
        left, right = self.at(60, 216, 560, 196), self.at(632, 92, 588, 572)
        if self.round.ladder is not None:
            self._draw_ladder(right, self.round.ladder)
            return
        counts = counted_rows(self.app.content, self.round, self.score.card)
        if self.round.technical or not counts:
            self._draw_technical(left)
        if counts:
            height = min(260, 60 + 26 * len(counts))
            self._draw_counts(right._replace(height=height) if self.round.technical else left, counts)
            right = self.at(632, 100 + height, 588, 564 - height) if self.round.technical else right
        if self.score.marks:
            self._draw_evaluation(right)
        else:
            self._draw_elements(right)

    def _draw_counts(self, rect: Rect, rows: list[CountedRow]) -> None:
        self._panel(rect, "By the round's own rules", f"{sum(row.points for row in rows):+,.1f}", CYAN)
        pitch = min(26.0, (rect.height - 56) / len(rows))
        for index, (words, counted, points) in enumerate(rows):
            y, size = rect.y + 48 + pitch * (index + 0.5), min(16.0, pitch - 1)
            colour = GOOD if points > 0 else BAD if points else DIM
            self.canvas.text(words, rect.x + 18, y, size, INK, room=rect.width - 250)
            self.canvas.text(counted, rect.right - 110, y, size, DIM, align="right", room=110)
            figure = f"{points:+,.1f}" if points else "0"
            self.canvas.text(figure, rect.right - 18, y, size, colour, "bold", "right", 84)

    def _panel(self, rect: Rect, heading: str, figure: str, colour: Colour) -> None:
        self.canvas.panel(rect)
        self.canvas.text(heading.upper(), rect.x + 18, rect.y + 24, 14, DIM, "bold")
        self.canvas.text(figure, rect.right - 18, rect.y + 25, 22, colour, "display", "right")

    def _draw_total(self, rect: Rect) -> None:
        canvas, score = self.canvas, self.score
        canvas.panel(rect)
        canvas.box(rect, ZEST, 12, 2)
        canvas.text(shown_score(score.final), rect.x + 22, rect.centre_y, 78, ZEST, "display", room=240)
        made = " + ".join(f"{shown_score(points)} {word}" for word, points in parts_of(score, self.round))
        made += f" − {score.deductions:g}" * bool(score.deductions)
        size, lines = _fitted(self.verdict or "Final score")
        for row, line in enumerate(lines):
            y = rect.y + (42 if len(lines) == 1 else 26 + 25 * row)
            canvas.text(line, rect.right - 20, y, size, GOLD, "display", "right", VERDICT_WIDTH)
        canvas.text(made, rect.right - 20, rect.y + 82, 17, DIM, align="right", room=290)

    def _draw_technical(self, rect: Rect) -> None:
        canvas, score = self.canvas, self.score
        self._panel(rect, "Technical Execution", f"{shown_score(score.technical)} / {self.round.technical:g}", CYAN)
        labels = ("Judge", "Clicks", "Net", "Full marks at", "Normalised")
        pitch = (rect.width - 150) / max(1, len(score.card.clicks))
        for row, label in enumerate(labels):
            canvas.text(label, rect.x + 18, rect.y + 58 + 23 * row, 15, DIM)
        for seat, (judge, clicks) in enumerate(score.card.clicks.items()):
            x, best = rect.x + 140 + pitch * (seat + 0.5), f"{score.best.get(judge, 0):.0f}"
            normalised = shown_score(score.by_judge[judge])
            cells = (judge, f"+{clicks[0]:g} −{clicks[1]:g}", f"{net(clicks):g}", best, normalised)
            for row, (cell, colour) in enumerate(zip(cells, (DIM, INK, INK, DIM, CYAN), strict=True)):
                canvas.text(cell, x, rect.y + 58 + 23 * row, 16, colour, "bold", "centre", pitch - 4)
        most = self.round.technical
        note = f"Each judge gives {most:g} at full marks, and a share for less. The score is their mean."
        canvas.text(note, rect.x + 18, rect.bottom - 18, 13, DIM, room=rect.width - 36)

    def _draw_summary(self, rect: Rect) -> None:
        canvas, log, points = self.canvas, self.log, self.score.deductions
        figure, colour = (f"deductions −{points:g}", BAD) if points else ("no deductions", GOOD)
        self._panel(rect, "The routine", figure, colour)
        if not self.has_log:
            canvas.paragraph(NO_REPLAY, rect.x + 18, rect.y + 64, rect.width - 36, 16, DIM)
            return
        scoring = [credit for credit in log.credits if credit.landing.clicks or self.round.ladder]
        different = {credit.landing.element for credit in scoring}
        families = {self.app.content.elements[name].family for name in different if name in self.app.content.elements}
        counts = (len(scoring), len(different), len(families), len(log.misses))
        words = ("landed", "different", "family" if len(families) == 1 else "families", "missed")
        for index, (count, word) in enumerate(zip(counts, words, strict=True)):
            x = rect.x + 18 + 138 * index
            canvas.text(word, x + canvas.text(str(count), x, rect.y + 64, 30, INK, "display") + 8, rect.y + 68, 16, DIM)
        if self.costs:
            self._draw_costs()
        else:
            self._draw_moments(rect, scoring)

    def _draw_costs(self) -> None:
        for row, cost in enumerate(self.costs):
            rect = self.at(78, 510 + 31 * row, 420, 28)
            self.canvas.text(f"−{cost.points:.1f}", rect.x, rect.centre_y, 17, BAD, "bold", room=48)
            self.canvas.text(cost.words, rect.x + 54, rect.centre_y, 15, INK, room=rect.width - 54)

    def _draw_moments(self, rect: Rect, scoring: list[Credited]) -> None:
        canvas, log = self.canvas, self.log
        faults = [(each.tick, f"{each.penalty.capitalize()}: {each.reason}") for each in log.deductions]
        faults += [(miss.tick, f"Missed {miss.name}") for miss in log.misses]
        best = sorted((credit for credit in scoring if credit.worth), key=lambda credit: -credit.worth)
        lines = faults + [(each.landing.tick, f"{each.landing.title}, +{each.worth:.2g}") for each in best]
        for row, (tick, text) in enumerate(lines[:3]):
            canvas.text(clock(tick / TICK_RATE), rect.x + 18, rect.y + 102 + 21 * row, 15, DIM)
            canvas.text(text, rect.x + 62, rect.y + 102 + 21 * row, 15, INK, room=rect.width - 80)
        more = f"and {len(faults) - 3} more, which the replay marks" if len(faults) > 3 else ""
        canvas.text(more, rect.x + 62, rect.y + 165, 15, DIM)

    def _draw_evaluation(self, rect: Rect) -> None:
        canvas, score = self.canvas, self.score
        self._panel(rect, "Freestyle Evaluation", f"{shown_score(score.evaluation)} / {self.round.evaluation:g}", GOLD)
        reasons = {name: why for name, _, why in self.log.statistics}
        pitch = min(112.0, (rect.height - 84) / len(score.marks))
        for row, (code, mark) in enumerate(score.marks.items()):
            category, y = self.rules.categories[code], rect.y + 50 + pitch * row + pitch / 2
            canvas.text(f"{code}  {category.name}", rect.x + 18, y - 15, 17, INK, "bold", room=270)
            marks = " ".join(f"{each:g}" for each in score.card.marks[code])
            summary = f"{band(self.rules, mark)}  ({marks})"
            canvas.text(summary, rect.right - 70, y - 15, 14, DIM, align="right", room=220)
            canvas.text(f"{mark:.1f}", rect.right - 18, y - 11, 22, GOLD, "display", "right")
            draw_bar(canvas, Rect(rect.x + 18, y - 1, rect.width - 88, 5), mark / 10, GOLD)
            canvas.text(reasons.get(category.main_statistic, ""), rect.x + 18, y + 16, 14, DIM, room=rect.width - 36)
        note = "The categories are the rulebook's. How statistics become marks is our own mapping."
        canvas.text(note, rect.x + 18, rect.bottom - 18, 13, DIM, room=rect.width - 36)

    def _draw_ladder(self, rect: Rect, ladder: Ladder) -> None:
        self._panel(rect, "The ladder", f"{self.log.rungs.count(True)} passed" * self.has_log, GOOD)
        pitch = min(26.0, (rect.height - 60) / len(ladder.rungs))
        for row, (rung, passed) in enumerate(zip_longest(ladder.rungs, self.log.rungs[: len(ladder.rungs)])):
            word, colour = {True: ("passed", GOOD), False: ("missed", BAD), None: ("", DIM)}[passed]
            y = rect.y + 58 + pitch * row
            self.canvas.text(f"{row + 1}.  {rung.name}", rect.x + 18, y, 15, INK if rung.element else DIM, room=190)
            outcome = word if rung.element else f"Skipped. {rung.why_not}"
            self.canvas.text(outcome, rect.x + 210, y, 14, colour, room=364)

    def _draw_elements(self, rect: Rect) -> None:
        """List what was clicked, in the room that a round with no evaluation has to spare."""
        scoring = [credit for credit in self.log.credits if credit.landing.clicks]
        total = f"{sum(credit.worth for credit in scoring):.1f} before misses"
        self._panel(rect, "What was clicked", total * self.has_log, GOOD)
        if not scoring:
            words = "Nothing was landed." if self.has_log else "The list was in the replay."
            self.canvas.text(words, rect.x + 18, rect.y + 62, 16, DIM)
        for row, credit in enumerate(scoring[: int((rect.height - 60) / 25)]):
            y = rect.y + 62 + 25 * row
            self.canvas.text(clock(credit.landing.tick / TICK_RATE), rect.x + 18, y, 16, DIM)
            self.canvas.text(credit.landing.title, rect.x + 70, y, 16, INK, room=280)
            pay, colour = f"{credit.note}  +{credit.worth:.2g}", GOOD if credit.worth else DIM
            self.canvas.text(pay, rect.right - 18, y, 16, colour, align="right")
