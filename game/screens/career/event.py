"""This screen shows one career event or daily challenge, with its goals, its medals and its best results."""

from collections.abc import Callable, Iterator
from functools import partial

from components.definitions.careers import MEDALS, CareerEvent, Medal
from game.career.achievements import Achievements
from game.career.collection import combos_to_win, rival_of
from game.career.daily import content_for, daily, tier_reached, today, with_medals_set
from game.career.events import enter_event, event_key, last_round, leaderboard_key, medal_run
from game.career.sayings import line_of
from game.play.leaderboards import table_of
from game.play.own_work import is_own_work
from game.replay.model import Replay
from game.replay.playback import Playback
from game.scoring.scores import shown_score
from game.screens.career.bests import best_widgets
from game.screens.career.way import WayScreen, leads_to, whereabouts
from game.screens.contests.hall import ContestScreen
from game.screens.contests.saved import continue_widgets
from game.screens.routines.combos.kit import KitScreen
from game.screens.settings.options import control_widgets
from game.screens.shell.app import App
from game.screens.stage.lesson import LessonPlay
from game.screens.viewer.viewer import Viewer
from game.screens.widgets.question import Question
from game.screens.widgets.screen import Screen
from game.screens.widgets.speech import draw_speech
from game.screens.widgets.waiting import Waiting
from game.screens.widgets.widgets import Entry, Widget, choice, column
from systems.rendering.flat.awards import draw_medal, draw_star
from systems.rendering.flat.palette import DIM, GOLD, INK
from systems.rendering.hud.gauges import clock

STARS_TOP, STAR_ROW, MEDALS_TOP = 226, 54, 482
MOST_FACES = 7


class EventScreen(Screen):
    fold = 680

    def __init__(self, app: App, key: str, event: CareerEvent) -> None:
        """Raise UserError if the event cannot be held."""
        super().__init__(app)
        self.key, self.event, self.title = key, event, event.name
        self.content = content_for(key, app.content)
        self.setup, self.players = last_round(self.content, event), self.content.players
        self.ghost: int | None = None  # The index of the medal whose run is shown as a ghost.
        self.resume()

    def resume(self) -> None:
        profile = self.app.profile
        self.saved = [each for each in profile.contests.all() if each.event == self.key and each.is_under_way]
        self.won, self.table = Achievements(profile.journal), table_of(profile, leaderboard_key(self.setup))
        goals, self.rival = self.content.goals, rival_of(self.content, self.event)
        self.leads = {name: leads_to(self.app, goals[name], self.event.division) for name in self.event.goals}
        self.line = line_of(self.content, profile.journal, self.key, self.rival, "before") if self.rival else ""
        at_stake = self.rival and self.rival.signature in combos_to_win(self.content, profile.journal)
        self.stake = self.content.combos[str(self.rival.signature)] if self.rival and at_stake else None
        self.lacks_own = self.event.own_gold and not is_own_work(profile, self.content, self.setup)

    def _name(self, medal: Medal) -> str:
        name = self.players[medal.by].name
        return f"the {name} bot" if medal.by in self.content.bots else name

    def _with_run(self, medal: Medal, then: Callable[[Replay], None]) -> None:
        words = f"Waiting for {self._name(medal)} to play it…"
        self.app.push(Waiting(self.app, words, partial(medal_run, self.content, self.event, medal), then))

    def _offer_lesson(self) -> None:
        """Enter, but first offer the event's lesson if the player has neither finished it nor played without it."""
        app, name, careers = self.app, self.event.lesson, self.app.content.careers
        events = ((event_key(key, at), each) for key, career in careers.items() for at, each in career.events.items())
        alike = {self.key, *(key for key, each in events if each.lesson == name)}
        has_managed = any(result.event in alike for result in app.profile.journal.results)
        if name is None or name in app.profile.records.lessons or has_managed:
            self._enter()
            return
        lesson = self.content.lessons[name]
        answers: list[Entry] = [
            ("Take the lesson, then play", lambda: app.push(LessonPlay(app, name, then=self._enter))),
            ("Go straight in", self._enter),
        ]
        words = f"The short lesson “{lesson.name}” prepares you for it. {lesson.description}"
        app.push(Question(app, "New in this event", words, answers))

    def _enter(self) -> None:
        if self.ghost is None:
            self._start(None)
        else:
            self._with_run(self.event.medals[self.ghost], self._start)

    def _start(self, ghost: Replay | None) -> None:
        contest = enter_event(self.content, self.key, self.event, {self.app.profile.name: self.app.profile.key})
        self.app.push(ContestScreen(self.app, contest, Playback(ghost) if ghost else None))

    def widgets(self) -> list[Widget]:
        app, event, saved, row = self.app, self.event, self.saved, column(*self.at(740, 100, 480, 42), 6)
        widgets = [*(continue_widgets(app, row(), saved) if saved else []), Widget(row(), "Enter", self._offer_lesson)]
        if (lesson := event.lesson) is not None:
            learn = partial(LessonPlay, app, lesson, goes_on=False)
            widgets.append(Widget(row(), f"Lesson: {self.content.lessons[lesson].name}", lambda: app.push(learn())))
        widgets += control_widgets(app, row, self.setup)
        if event.medals:
            ghosts = [(None, "None"), *enumerate(MEDALS[: len(event.medals)])]
            hint = "A medal's run is performed beside yours."
            widgets.append(choice(row(), "Ghost", ghosts, self.ghost, partial(setattr, self, "ghost"), hint))
        for rank, medal in enumerate(event.medals):
            watch = partial(self._with_run, medal, lambda replay: app.push(Viewer(app, replay)))
            label = f"{MEDALS[rank]}, set by {self._name(medal)}"
            rect = self.at(112, MEDALS_TOP + 58 * rank, 588, 50)
            hint = "Score this much to win it. Choose it to watch their run."
            if event.own_gold and rank == len(MEDALS) - 1:
                label += ": needs your own kit" * self.lacks_own
                hint = "Score this much with a kit that you have changed, or your own routine. Choose it to watch."
            widgets.append(
                Widget(rect, label, watch, shown_score(medal.score), hint=hint, face=self.players[medal.by].name)
            )
        return [*widgets, *self._ways(), *best_widgets(app, self.at(740, 422, 480, 240), self.table)]

    def _ways(self) -> Iterator[Widget]:
        """Yield a button beside each goal that names a trick, and one for the kit beside the win."""
        app, row = self.app, column(*self.at(590, STARS_TOP + 2, 100, 36), STAR_ROW - 36)
        for name, leads in self.leads.items():
            rect, show = row(), partial(self._show_way, name)
            if leads:
                yield Widget(rect, "Show me", show, hint=" ".join(whereabouts(app, lead) for lead in leads))
        if self.event.field:
            hint = "Choose the eight combos that you carry."
            yield Widget(row(), "Your kit", lambda: app.push(KitScreen(app, self.event.division)), hint=hint)

    def _show_way(self, goal: str) -> None:
        self.app.push(WayScreen(self.app, self.content.goals[goal], self.leads[goal]))

    def draw_content(self) -> None:
        canvas, page, event, rules = self.canvas, self.page, self.event, self.content.rules[self.event.rules]
        rounds = [rules.rounds[name] for name in event.rounds or rules.rounds]
        shape = ", ".join(f"{each.name} {clock(each.seconds)}" for each in rounds)
        details = f"{event.division}  ·  {shape}  ·  {self.content.music[event.music].name}"
        canvas.text(details, page.x + 62, page.y + 106, 17, GOLD, "bold", room=640)
        canvas.paragraph(event.description, page.x + 62, page.y + 138, 640, 17, DIM, most=3)
        goals = [(self.content.goals[name], name in self.won.goals[self.key]) for name in event.goals]
        stars = [(goal.name, goal.description, is_won) for goal, is_won in goals]
        if event.field:
            field = "Against " + ", ".join(self.players[name].name for name in event.field)
            words = f"Beat {self.rival.name} to win the combo {self.stake.name}" if self.rival and self.stake else field
            stars.append(("Win it", f"{words}.", self.won.places.get(self.key) == 1))
        canvas.panel(self.at(60, STARS_TOP - 14, 640, STAR_ROW * len(stars) + 16))
        for row, (name, words, is_won) in enumerate(stars):
            y = page.y + STARS_TOP + STAR_ROW * row + 10
            draw_star(canvas, (page.x + 88, y + 11), 14, is_won)
            canvas.text(name, page.x + 120, y, 19, INK, "bold", room=464)
            canvas.text(words, page.x + 120, y + 22, 15, DIM, room=464)
        if self.rival and self.line:
            draw_speech(self, self.either((600, 12, 620, 78), (556, 680, 170, 300)), self.rival.name, self.line)
        for number, name in enumerate(() if self.line else event.field[:MOST_FACES][::-1]):
            across, down = (0, 664 + 64 * number) if self.is_folded else (60 * number, 0)
            self.portrait(self.players[name].name, (page.right - 90 - across, page.y + 52 + down), 30)
        for rank in range(len(event.medals)):
            at = (page.x + 82, page.y + MEDALS_TOP + 58 * rank + 29)
            draw_medal(canvas, at, 16, rank, rank < self.won.medals[self.key])
        self.heading("Bests", 740, 406)
        canvas.text("Nobody has played it yet." * (not self.table), *self.at(742, 440, 0, 0)[:2], 17, DIM)


def daily_screen(app: App) -> Screen:
    """Return today's challenge, or a screen that waits for its medals. A saved contest of it has them already."""
    key, event = daily(today(), tier_reached(app.profile.journal))
    if entered := next((each.fixture for each in app.profile.contests.all() if each.event == key), None):
        return EventScreen(app, key, entered)
    words, work = "Three players are setting today's medals…", partial(with_medals_set, event)
    return Waiting(app, words, work, lambda ready: app.push(EventScreen(app, key, ready)))
