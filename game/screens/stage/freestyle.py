"""This screen plays a timed round, from the count-in to its score sheet."""

from collections.abc import Callable

from components.board import Board, BoardRow, Chase
from game.career.goals import tally_of
from game.play.performance import Performance
from game.play.results import RoundOutcome, mods_that_forfeit_medals
from game.replay.model import Replay
from game.scoring.board import board_of
from game.scoring.judging import against_par, record_of
from game.scoring.running import card_so_far, chase_of
from game.scoring.scores import mean_net
from game.screens.ceremony.ceremony import show_in_turn
from game.screens.ceremony.marks import MarksCeremony
from game.screens.shell.app import App
from game.screens.stage.layout import UNDER_THE_CORNERS
from game.screens.stage.parts import parts_of_round
from game.screens.stage.play import Play
from game.screens.stage.sheet import Sheet
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Entry
from systems.ladder import present_rung
from systems.rendering.flat.canvas import Rect
from systems.rendering.flat.palette import DIM, ZEST
from systems.rendering.frame import Standing
from systems.rendering.scene import Scene

BOARD_REFRESH_TICKS = 12  # The board is worked out again this often, and also after each event.
NO_MEDAL = Chase("Modded, so no medal", None, 0.0, 0, 0)
BOW_SECONDS = 1.2  # between the end of a round and its score sheet


class Freestyle(Play):
    def __init__(self, app: App, performance: Performance, viewer: Callable[[App, Replay], Screen]) -> None:
        """Start a round. `viewer` opens its replay, and is passed in because the viewer leads back here."""
        super().__init__(app, performance)
        self._viewer, self._bowing = viewer, 0.0
        self._cached_board: tuple[object, str, Board] = (None, "", Board())
        self.panel.parts = parts_of_round(performance)
        self._best, self._medals_passed = performance.best_so_far(), 0
        self._mods = mods_that_forfeit_medals(performance.content, performance.setup, performance.occasion)
        self.so_far = against_par(card_so_far(self.session.simulation), self.session.simulation)
        self._scored_at: object = None
        self._result: RoundOutcome | None = None
        self.head = 72.0 if self.round_state.round and self.round_state.round.ladder else 0.0

    def again(self) -> "Freestyle":
        return Freestyle(self.app, self.performance.again(), self._viewer)

    def pause_entries(self) -> list[Entry]:
        return [("Start again", lambda: self.app.swap(self.again(), 2))]

    def scene(self) -> Scene:
        return super().scene()._replace(since_end=self._bowing)

    def standing(self) -> Standing:
        log, usual = self.session.simulation.log, super().standing()
        seen = (len(log.credits), len(log.misses), len(log.events), self.round_state.tick // BOARD_REFRESH_TICKS)
        if self._cached_board[0] != seen:
            self._cached_board = (seen, self._footnote(), board_of(record_of(self.session.simulation), self.tallies()))
        medals = self.performance.occasion.medals
        chase = NO_MEDAL if self._has_used_a_mod() else chase_of(self.so_far.final, medals, self._best)
        _, footnote, board = self._cached_board
        return usual._replace(footnote=footnote, board=board, score=self.so_far.final, chase=chase)

    def _has_used_a_mod(self) -> bool:
        """Return whether the round has forfeited its medals. An element counts once it has been landed or missed."""
        if not self._mods:
            return False
        log = self.session.simulation.log
        judged = {each.landing.element for each in log.credits} | {each.element for each in log.misses}
        return any(kind != "elements" or name in judged for kind, _, name in (mod.partition("/") for mod in self._mods))

    def _keep_score(self) -> None:
        """Work out the running score if it may have changed, and applaud each medal the first time it is passed."""
        simulation, state = self.session.simulation, self.round_state
        assert state.round is not None
        log, clicks = simulation.log, [(each.plus, each.minus) for each in self.clickers]
        ticks = state.tick // BOARD_REFRESH_TICKS if state.round.counts() else 0
        seen = (len(log.credits), len(log.misses), len(log.deductions), log.rungs, clicks, state.phase, ticks)
        if seen != self._scored_at:
            self._scored_at, self.so_far = seen, against_par(card_so_far(simulation), simulation)
            passed = sum(self.so_far.final >= medal.score for medal in self.performance.occasion.medals)
            if passed > self._medals_passed and not self._has_used_a_mod():
                self._medals_passed = passed
                self.app.speakers.play("applause")

    def tallies(self) -> list[BoardRow]:
        """Return the board's rows, apart from those of the round's own rules."""
        record = record_of(self.session.simulation)
        return [tally_of(goal, record) for goal in self.performance.occasion.goals.values()]

    def _footnote(self) -> str:
        simulation, round_ = self.session.simulation, self.round_state.round
        if round_ is not None and round_.ladder is not None:
            return f"{simulation.log.rungs.count(True)} passed, {simulation.log.rungs.count(False)} missed"
        if round_ is None or not round_.technical:
            return ""
        return f"clicks: {round(mean_net(self.so_far.card))}"

    def draw(self) -> None:
        super().draw()
        ladder, pilot = self.round_state.round.ladder if self.round_state.round else None, self.hands.pilot
        rung = ladder and present_rung(ladder, self.session.simulation.log)
        if ladder and rung and self.round_state.phase == "playing":
            way = pilot.routes.itinerary([str(rung.element)]).way
            steps = "  ›  ".join([*(pilot.content.elements[name].name for name in way), "bring it home"])
            rect = Rect(self.canvas.width / 2 - 330, UNDER_THE_CORNERS if self.canvas.is_upright else 10, 660, 60)
            self.canvas.panel(rect)
            tries = f", try {self.session.simulation.log.failed_tries + 1} of {ladder.tries}" * (ladder.tries > 1)
            self.canvas.text(rung.name + tries, rect.centre_x, rect.y + 20, 22, ZEST, "display", "centre")
            self.canvas.text(steps, rect.centre_x, rect.y + 44, 15, DIM, align="centre", room=rect.width - 24)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._keep_score()
        if self.round_state.phase == "over":
            self.keep_result()
            self._bowing += seconds
        if self._bowing >= BOW_SECONDS:
            self.finish()
            self.app.speakers.play("applause")

    def keep_result(self) -> None:
        """Save the result once, before the bow, during which the player may leave."""
        self._result = self._result or self.performance.finish()

    def finish(self) -> None:
        self.keep_result()
        app, result = self.app, self._result
        assert result is not None
        buttons: list[Entry] = [
            ("Again", lambda: app.swap(self.again())),
            ("Replay", lambda: app.push(self._viewer(app, result.replay))),
            ("Done", app.pop),
        ]
        state, log = self.round_state, self.session.simulation.log
        assert state.round is not None
        app.swap(Sheet(app, state.rules, state.round, log, result.score, result.remark, buttons, is_own=True))
        show_in_turn(app, MarksCeremony(app, self.performance, result))
