"""A whole contest: its standings, and the way into each round."""

from collections.abc import Sequence
from functools import partial

from game.contest.progress import PLAYER, Contest, enter
from game.errors import Unusable
from game.play.contest import ContestRun
from game.replay.container import read
from game.replay.playback import Playback
from game.replay.shelf import find
from game.scoring.scores import Card, Score, shown_score
from game.screens.menus.options import control_widgets, option_widgets, routine_widget
from game.screens.shell.app import App
from game.screens.stage.freestyle import Freestyle
from game.screens.stage.sheet import Sheet
from game.screens.viewer.viewer import Viewer
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Entry, Widget, choice, column, switch
from systems.rendering.canvas import Rect
from systems.rendering.gauges import clock
from systems.rendering.palette import BAD, DIM, GOLD, INK, PANEL, ZEST


class ContestEntry(Screen):
    title = "Contest"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.styles_meet = self.is_sure = False

    def widgets(self) -> list[Widget]:
        app, saved = self.app, self.app.profile.contest
        widgets = []
        if saved is not None:
            where = saved.rules.rounds[saved.next_round].name if saved.next_round else "results"
            widgets.append(
                Widget(
                    self.at(60, 140, 540, 64),
                    f"Continue: {saved.rules.name}, {where}",
                    lambda: app.push(ContestScreen(app, saved)),
                )
            )
        label = "Really give up the one under way?" if self.is_sure else "Enter a new contest"
        widgets.append(Widget(self.at(60, 140 + 72 * len(widgets), 540, 64), label, self._enter))
        row = column(*self.at(660, 140, 560, 46))
        hint = "Rivals come from every division, and clicks are scaled by the rules' coefficients."
        return [
            *widgets,
            *option_widgets(app, row),
            *control_widgets(app, row),
            switch(row(), "Open to all styles", self.styles_meet, partial(setattr, self, "styles_meet"), hint),
        ]

    def _enter(self) -> None:
        app, saved = self.app, self.app.profile.contest
        self.is_sure = saved is not None and saved.next_round is not None and not self.is_sure
        if not self.is_sure:
            contest = enter(app.content, app.profile.setup(app.content), self.styles_meet)
            app.push(ContestScreen(app, contest))

    def draw_content(self) -> None:
        rules, rect = (
            self.app.content.rules[str(self.app.profile.setup(self.app.content).rules)],
            self.at(60, 310, 540, 330),
        )
        self.canvas.box(rect, PANEL, 12)
        text = f"You and {rules.ranking.rivals} fictional rivals, who really play each round while you do. "
        text += "It is saved after every round."
        y = self.canvas.paragraph(text, rect.x + 20, rect.y + 30, rect.width - 40, 18, DIM) + 16
        for number, round_ in enumerate(list(rules.rounds.values())[:6]):
            self.canvas.text(
                f"{round_.name}   {clock(round_.seconds)}", rect.x + 20, y + 38 * number, 22, INK, "display", room=320
            )
            goes_on = "the title" if number == len(rules.rounds) - 1 else f"{round_.advance} go on"
            self.canvas.text(goes_on, rect.right - 20, y + 38 * number, 18, ZEST, align="right")


class ContestRound(Freestyle):
    def __init__(self, app: App, run: ContestRun) -> None:
        super().__init__(app, run.take_the_stage(), Viewer)
        self.run = run

    def pause_entries(self) -> list[Entry]:
        return []

    def field_so_far(self) -> Sequence[Card]:
        return self.run.field_so_far()

    def finish(self) -> None:
        self.run.hand_in(self.performance)
        self.app.pop()


class ContestScreen(Screen):
    def __init__(self, app: App, contest: Contest) -> None:
        super().__init__(app)
        self.run = ContestRun(app.profile, app.content, contest)
        self.title, self.shown = contest.rules.name, len(contest.played) - 1

    def leave(self) -> None:
        self.run.leave()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        was_in = self.run.player_is_in  # once out, they stay on their own last round until they choose another
        if self.run.update() and was_in:
            self.shown, self.focus = len(self.run.results) - 1, 0

    def results(self) -> list[Score]:
        return self.run.results[self.shown] if self.shown >= 0 else []

    def _row(self, index: int, count: int) -> Rect:
        pitch = min(46.0, 540 / count)
        return self.at(60, 124 + pitch * index, 760, pitch - 4)

    def widgets(self) -> list[Widget]:
        contest, rounds, widgets = self.run.contest, list(self.run.contest.rules.rounds.values()), []
        if self.run.is_players_turn:
            label = f"Play the {rounds[len(contest.played)].name}"
            widgets.append(
                Widget(self.at(860, 124, 360, 60), label, lambda: self.app.push(ContestRound(self.app, self.run)))
            )
            widgets.append(routine_widget(self.app, self.at(860, 192, 360, 42), contest.setup))
        if contest.played:
            options = [(number, rounds[number].name) for number in range(len(contest.played))]
            widgets.append(
                choice(self.at(860, 620, 360, 42), "Results of", options, self.shown, partial(setattr, self, "shown"))
            )
        mixed = any(entrant.division != contest.setup.division for entrant in contest.field)
        for index, score in enumerate(self.results()):
            is_cut = self.shown < len(rounds) - 1 and not contest.goes_on(self.shown, score)
            label = f"{score.place}.  {score.card.player}" + f"  {score.card.division}" * mixed + "   (out)" * is_cut
            label += "   (assisted)" * (score.card.player in contest.played[self.shown].assisted)
            figure = "DQ" if score.card.disqualified else shown_score(score.final, 2)
            widgets.append(
                Widget(
                    self._row(index, len(self.results())),
                    label,
                    partial(self._open, score),
                    figure,
                    hint="The score sheet, and the replay.",
                )
            )
        return widgets

    def _open(self, score: Score) -> None:
        app, rules = self.app, self.run.contest.rules
        buttons: list[Entry] = [("Done", app.pop)]
        try:
            replay = read(find(self.run.contest.played[self.shown].replays.get(score.card.player, "")))
            routine, buttons = Playback(replay).routine(), [("Replay", lambda: app.push(Viewer(app, replay))), *buttons]
        except Unusable:
            routine = None
        round_, is_own = list(rules.rounds.values())[self.shown], score.card.player == PLAYER
        app.push(Sheet(app, rules, round_, routine, score, f"Place {score.place}", buttons, is_own))

    def draw_content(self) -> None:
        canvas, contest, page = self.canvas, self.run.contest, self.page
        heading = list(contest.rules.rounds.values())[self.shown].name + " results" if contest.played else "The field"
        canvas.text(heading.upper(), page.x + 62, page.y + 106, 14, DIM, "bold")
        for index, entrant in enumerate(() if contest.played else contest.field):
            rect = self._row(index, len(contest.field))
            canvas.box(rect, PANEL)
            canvas.text(entrant.style.name, rect.x + 16, rect.centre_y, 18, INK, "bold", room=200)
            canvas.text(entrant.style.description, rect.x + 230, rect.centre_y, 15, DIM, room=515)
        for index, score in enumerate(self.results()):
            if score.card.player == PLAYER:
                canvas.box(self._row(index, len(self.results()))._replace(x=page.x + 48, width=6), GOLD, 3)
        colour = GOLD if contest.next_round is None else INK if self.run.player_is_in and not self.run.trouble else BAD
        canvas.paragraph(self.run.news(), page.x + 862, page.y + 270, 356, 22, colour)
