"""This screen runs a whole contest: it shows the standings, starts each round, and opens the ceremonies."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Literal

from msgspec.structs import replace

from components.definitions.players import Bot
from game.career.collection import combos_to_win, rival_of
from game.career.sayings import line_of
from game.contest.progress import Contest
from game.errors import UserError
from game.play.commentary import figure_of, whose
from game.play.contest import ContestRun
from game.replay.container import read
from game.replay.playback import Playback
from game.replay.store import find
from game.scoring.scores import Score, shown_final, shown_score
from game.screens.ceremony.ceremony import Ceremony, show_in_turn
from game.screens.ceremony.introduction import Introduction
from game.screens.ceremony.podium import Podium
from game.screens.ceremony.reel import Reel
from game.screens.ceremony.standings import Standings
from game.screens.contests.bracket import draw_lines, is_bracket, slots_of
from game.screens.contests.match import MatchScreen
from game.screens.contests.turn import ContestRound
from game.screens.routines.combos.offer import ComboOffer
from game.screens.settings.options import routine_widget
from game.screens.shell.app import App
from game.screens.stage.sheet import Sheet
from game.screens.viewer.viewer import Viewer
from game.screens.widgets.screen import Screen
from game.screens.widgets.speech import draw_speech
from game.screens.widgets.widgets import Entry, Widget, choice, page_of
from systems.rendering.flat.canvas import Rect, wrap
from systems.rendering.flat.palette import BAD, DIM, GOLD, INK, Colour

TABLE = (60, 124, 760, 540)
ROWS = 12  # on a page of the table
ABOUT_ROWS = "The score sheet, and the replay."


class ContestScreen(Screen):
    fold = 800

    def __init__(self, app: App, contest: Contest, ghost: Playback | None = None) -> None:
        super().__init__(app)
        self.run = ContestRun(app.profile, app.content, contest)
        self.run.ghost, self.is_bracket = ghost, is_bracket(contest)
        self.title, self.shown = contest.title, len(contest.played) - 1
        self._turned_to: dict[int, int] = {}  # For each round whose pages have been turned, the page.
        self._lacked = combos_to_win(app.content, app.profile.journal)
        self._lay_out()

    def _lay_out(self) -> None:
        """Work out the bracket's slots, relative to the page, and the news. Call this only when the results change."""
        self.slots = list(slots_of(self.run.contest, Rect(*TABLE))) if self.is_bracket else []
        matches = ((at, each) for at in range(len(self.run.results)) for each in self.run.contest.matches(at))
        self._figures = {(at, name): figure_of(each, name) for at, each in matches for name in each.players}
        self._news = (self.run.contest, self.run.trouble, self.run.news())
        self._about = [self.run.about_points(number) for number in range(len(self.run.results))]
        firsts = [name for name, place in self.run.contest.placings().items() if place == 1]
        self._champion = firsts[0] if len(firsts) == 1 and self.run.contest.next_round is None else None
        self._speech = self._last_word()

    def _last_word(self) -> tuple[Bot, str] | None:
        """Return the event's rival and what they say, once the contest is over."""
        contest, content, journal = self.run.contest, self.run.content, self.app.profile.journal
        rival = rival_of(content, contest.fixture) if contest.fixture else None
        placing = next((each for each in journal.placings if each.contest == contest.id), None)
        if rival is None or placing is None:
            return None
        moment: Literal["winning", "losing"] = "losing" if placing.has_beaten(rival.name) else "winning"
        return rival, line_of(content, journal, contest.event, rival, moment)

    def _hand_over_prize(self) -> None:
        """Offer the rival's combo if it has just been won. This waits under the ceremonies, and is never skipped."""
        app = self.app
        if self._speech is not None and (name := self._speech[0].signature or "") in self._lacked:
            self._lacked = combos_to_win(app.content, app.profile.journal)
            if name not in self._lacked:
                rival, line = self._speech
                app.push(ComboOffer(app, "You have won a combo!", name, app.content.combos[name], line, rival.name))

    def leave(self) -> None:
        self.run.leave()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        was_in = self.run.player_is_in  # A player who is out keeps seeing their last round until they choose another.
        if self.run.update():
            self._lay_out()
            self.shown, self.focus = (len(self.run.results) - 1, 0) if was_in else (self.shown, self.focus)
            self._hand_over_prize()
            show_in_turn(self.app, *self._ceremonies(was_in) if self.app.settings.ceremonies else ())
        if self._news[:2] != (self.run.contest, self.run.trouble):
            self._lay_out()

    def _ceremonies(self, was_in: bool) -> Iterator[Ceremony]:
        app, contest, number = self.app, self.run.contest, len(self.run.results) - 1
        scores, round_ = self.run.results[number], contest.rounds[number]
        venue = contest.fixture.stage if contest.fixture else None
        if was_in and len(scores) > 1 and not round_.head_to_head and not round_.call:
            through = sum(contest.goes_on(number, each) for each in scores) * (contest.next_round is not None)
            yield Standings(app, f"{round_.name} standings", scores, contest.people, through, self._about[number])
        if contest.next_round is None and scores:
            places = contest.placings()
            stage = replace(contest, played=contest.played[:-1]).next_setup(self.run.content)
            yield from [Podium(app, contest.title, places, stage, venue)] if len(places) > 1 else ()
            filmed = (name for name in places if name in contest.people and name in contest.played[-1].replays)
            with suppress(UserError):
                yield Reel(app, self._playback(number, next(filmed, None) or scores[0].card.player), venue)

    def _playback(self, number: int, player: str) -> Playback:
        return Playback(read(find(self.run.contest.played[number].replays.get(player, ""))))

    def take_turn(self) -> None:
        self.app.push(turn := ContestRound(self.app, self.run))
        show_in_turn(self.app, Introduction(self.app, turn.performance, self.title, turn.opponent))

    def _in_a_match(self) -> str | None:
        """Return a player of the match that is under way, if there is one."""
        return self.run.match.players[0] if self.run.match and not self.run.trouble else None

    def _open_match(self, number: int, player: str) -> None:
        self.app.push(MatchScreen(self.app, self.run, number, player))

    def results(self) -> list[Score]:
        return self.run.results[self.shown] if self.shown >= 0 and not self.is_bracket else []

    def _names(self) -> Sequence[str]:
        return [each.card.player for each in self.results()] if self.shown >= 0 else self.run.contest.drawn(0)

    def _page_number(self) -> int:
        """Return the page of the table that is shown. Until it is turned, it is the one with the first person."""
        own = next((index for index, name in enumerate(self._names()) if name in self.run.contest.people), 0)
        return self._turned_to.get(self.shown, own // ROWS)

    def _row(self, index: int) -> Rect:
        pitch = TABLE[3] / ROWS
        return self.at(TABLE[0], TABLE[1] + pitch * index, TABLE[2], pitch - 4)

    def widgets(self) -> list[Widget]:
        run, contest, widgets = self.run, self.run.contest, []
        if player := self._in_a_match():
            number = len(contest.played)
            label = f"Play the {contest.rounds[number].name}"
            widgets.append(Widget(self.at(860, 124, 360, 60), label, partial(self._open_match, number, player)))
        elif run.is_players_turn:
            is_alone = len(contest.people) == 1
            round_ = contest.rounds[len(contest.played)]
            label = f"Play the {round_.name}" if is_alone else f"Play {whose(str(run.whose_turn))} turn"
            widgets.append(Widget(self.at(860, 124, 360, 60), label, self.take_turn))
            setup = replace(contest.setup, division=round_.division or contest.setup.division)
            widgets += [routine_widget(self.app, self.at(860, 192, 360, 42), setup)] if is_alone else []
        elif contest.next_round is None:
            widgets.append(Widget(self.at(860, 124, 360, 60), "Done", self.app.pop))
        if len(contest.played) > 1 and not self.is_bracket:
            options = [(number, contest.rounds[number].name) for number in range(len(contest.played))]
            show = partial(setattr, self, "shown")
            widgets.append(choice(self.at(860, 620, 360, 42), "Results of", options, self.shown, show))
        if not self.is_bracket and (count := len(self._names())) > ROWS:
            turn = partial(self._turned_to.__setitem__, self.shown)
            widgets.append(page_of(self.at(860, 570, 360, 42), count, ROWS, self._page_number(), turn))
        return [*widgets, *self._rows(), *self._bouts()]

    def _rows(self) -> Iterator[Widget]:
        contest, scores = self.run.contest, self.results()
        mixed = any(entrant.division != contest.setup.division for entrant in contest.field)
        for index, score in enumerate(scores[self._page_number() * ROWS :][:ROWS]):
            is_cut = self.shown < len(contest.rounds) - 1 and not contest.goes_on(self.shown, score)
            label = f"{score.place}.  {score.card.player}" + f"  {score.card.division}" * mixed + "   (out)" * is_cut
            label += "   (assisted)" * (score.card.player in contest.played[self.shown].assisted)
            open_sheet = partial(self._open, self.shown, score)
            points = shown_final(score, 2) + " pts" * bool(self._about[self.shown])
            if score.carried:
                points = f"{shown_score(score.carried, 2)} + {shown_score(score.final - score.carried, 2)}  =  {points}"
            figure = self._figures.get((self.shown, score.card.player), points)
            yield Widget(self._row(index), label, open_sheet, figure, hint=ABOUT_ROWS, face=score.card.player)

    def _score_in(self, number: int, name: str) -> Score | None:
        scores = self.run.results[number] if number < len(self.run.results) else ()
        return next((each for each in scores if each.card.player == name), None)

    def _bouts(self) -> Iterator[Widget]:
        for number, _, rect, name in self.slots:
            if score := self._score_in(number, name):
                open_sheet = partial(self._open, number, score)
                figure = self._figures.get((number, name)) or shown_final(score)
                yield Widget(self.at(*rect), name, open_sheet, figure, hint=self._about[number] or ABOUT_ROWS)

    def _open(self, number: int, score: Score) -> None:
        app, contest = self.app, self.run.contest
        if contest.rounds[number].call:
            self._open_match(number, score.card.player)
            return
        buttons: list[Entry] = [("Done", app.pop)]
        try:
            playback = self._playback(number, score.card.player)
            log = playback.log()
            buttons.insert(0, ("Replay", lambda: app.push(Viewer(app, playback.replay))))
        except UserError:
            log = None
        round_, is_own = contest.rounds[number], score.card.player in contest.people
        verdict = ("Won" if score.place == 1 else "Lost") if round_.head_to_head else f"Place {score.place}"
        verdict += ", on points" * bool(self._about[number])
        app.push(Sheet(app, contest.rules, round_, log, score, verdict, buttons, is_own))

    def draw_content(self) -> None:
        contest = self.run.contest
        if self.is_bracket:
            self._draw_bracket()
        else:
            self._draw_table()
        colour = GOLD if contest.next_round is None else INK if self.run.player_is_in and not self.run.trouble else BAD
        self._draw_news(colour)

    def draw_footer(self, hint: str) -> None:
        super().draw_footer(hint or (self._about[self.shown] if self.shown >= 0 else ""))

    def _draw_news(self, colour: Colour) -> None:
        """Draw the news on a card, under the face of the champion or of whoever plays next."""
        run, news = self.run, self._news[2]
        lines = len(wrap(news, 324 / 22))
        face = (run.whose_turn if run.is_players_turn else self._champion) if lines <= 4 else None
        if self._speech and self._speech[1]:
            face, top = None, 290 + 30 * lines
            draw_speech(self, self.at(860, top, 360, 610 - top), self._speech[0].name, self._speech[1])
        above = 160 if face else 0
        card = self.at(860, 250, 360, above + 28 + 30 * lines)
        if news:
            self.canvas.panel(card)
            self.canvas.paragraph(news, card.x + 18, card.y + above + 29, 324, 22, colour)
            if face:
                self.portrait(face, (card.centre_x, card.y + 88), 70)

    def _draw_table(self) -> None:
        canvas, contest = self.canvas, self.run.contest
        self.heading(contest.rounds[self.shown].name + " results" if self.shown >= 0 else "The field", 60, 106)
        about = {entrant.style.name: entrant.style.description for entrant in contest.field}
        about |= {card.player: "Has played." for card in (contest.own_turn.cards if contest.own_turn else ())}
        for index, name in enumerate(self._names()[self._page_number() * ROWS :][:ROWS]):
            rect = self._row(index)
            if name in contest.people:
                canvas.box(rect._replace(x=rect.x - 12, width=6), GOLD, 3)
            if self.shown < 0:
                canvas.panel(rect)
                self.portrait(name, (rect.x + 28, rect.centre_y), rect.height / 2 + 2)
                canvas.text(name, rect.x + 58, rect.centre_y, 18, INK, "bold", room=180)
                canvas.text(about.get(name, ""), rect.x + 246, rect.centre_y, 15, DIM, room=500)

    def _draw_bracket(self) -> None:
        canvas, slots = self.canvas, [slot._replace(rect=self.at(*slot.rect)) for slot in self.slots]
        draw_lines(canvas, self.run.contest, slots, self.page.y + 106)
        for number, _, rect, name in slots:
            score = self._score_in(number, name)
            if score is None:
                canvas.panel(rect)
                size = min(20, rect.height * 0.44)
                canvas.text(name, rect.x + 16, rect.centre_y, size, INK, "bold", room=rect.width - 28)
            if name in self.run.contest.people:
                canvas.box(rect._replace(x=rect.x - 7, width=6), GOLD, 3)
