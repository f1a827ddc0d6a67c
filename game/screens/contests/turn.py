"""This screen plays one person's turn in a contest. The turn is handed in however it ends."""

from components.board import BoardRow
from game.play.contest import ContestRun
from game.scoring.judging import against_par, record_of
from game.scoring.scores import shown_score, standings
from game.screens.ceremony.ceremony import show_in_turn
from game.screens.ceremony.marks import MarksCeremony
from game.screens.contests.scoreboard import Live, draw_scoreboard, height_of, live_of, with_onlookers
from game.screens.shell.app import App
from game.screens.stage.freestyle import Freestyle
from game.screens.viewer.viewer import Viewer
from game.screens.widgets.widgets import Entry
from systems.rendering.scene import Look


class ContestRound(Freestyle):
    def __init__(self, app: App, run: ContestRun) -> None:
        performance = run.begin_turn()
        self.opponent = run.contest.opponent_of(performance.occasion.player)
        self.run, self.match = run, run.match
        self.carried = run.contest.carried(len(run.contest.played))
        self._live = Live((), 0.0)
        app.switch_profile(performance.profile)
        super().__init__(app, performance, Viewer)
        if self.match is not None:  # The score to chase is the opponent's, and not the player's own best.
            self.head, self._best = height_of(self.match) + 12, None

    def _look(self) -> Look:
        return with_onlookers(self, super()._look(), self.match) if self.match else super()._look()

    def advice(self) -> str:
        pilot, router = self.hands.pilot, self.app.router
        is_waiting = self.round_state.call and not pilot.planner.begun and not pilot.planner.is_busy
        if is_waiting and (keys := self.panel.keys_of_slot(0)):
            key = router.prompt(self.context, keys[0])
            return f"{'Flick the right stick up' if router.device == 'pad' else f'Press {key}'} to play the call."
        if self.match and self.match.rule.letters and self._is_call_landed() and not pilot.planner.is_busy:
            return super().advice() or f"Press {router.prompt(self.context, 'bind')} to bring it home."
        return super().advice()

    def _is_call_landed(self) -> bool:
        return bool(self._live.tricks) and all(is_landed for _, is_landed in self._live.tricks)

    def draw(self) -> None:
        super().draw()
        if self.match is not None:
            self.canvas.flush()
            draw_scoreboard(self, self.match, self._live)

    def interrupt(self) -> None:
        self.leave_label = "Leave" if self.round_state.phase == "count-in" else "Give up: it is scored as it stands"
        super().interrupt()

    def pause_entries(self) -> list[Entry]:
        return []

    def tallies(self) -> list[BoardRow]:
        """Add a row for the rival to beat, once one has played. The rulebook says who leads; the figure is a score."""
        field, state, own = self.run.field_so_far(), self.round_state, self.so_far
        if self.match is not None:  # The board is worked out again whenever the scoreboard has to be.
            self._live = live_of(self.match, record_of(self.session.simulation), own.final)
            return super().tallies()
        if self.carried:
            return [*self._carried_rows(), *super().tallies()]
        if not field or state.round is None:
            return super().tallies()
        best = standings(field, state.rules, state.round)[0].card
        is_ahead = standings([best, own.card, *field], state.rules, state.round)[0].card is own.card
        words, theirs = f"Beat {best.player}", against_par(best, self.session.simulation).final
        share = max(0.0, own.final) / theirs if theirs > 0 else 1.0
        return [BoardRow(words, shown_score(theirs), "good" if is_ahead else "plain", share), *super().tallies()]

    def _carried_rows(self) -> list[BoardRow]:
        """Return the points that the player began this round with, and those of the best of the others."""
        others, own = dict(self.carried), self.performance.occasion.player
        ours = others.pop(own, 0.0)
        best = sorted(others, key=others.__getitem__)[-1:]
        rows = [BoardRow(f"{name} carries", shown_score(others[name])) for name in best]
        is_ahead = ours >= max(self.carried.values())
        return [BoardRow("You carry", shown_score(ours), "good" if is_ahead else "plain"), *rows]

    def keep_result(self) -> None:
        """Do nothing, since `leave` hands the result in however the turn ends."""

    def finish(self) -> None:
        self.app.pop()
        # A match has its own screen for a turn's result, so the judges appear only to hand out what has been won.
        if self._result is not None and (self.match is None or self._result.goals or self._result.medals):
            show_in_turn(self.app, MarksCeremony(self.app, self.performance, self._result))

    def leave(self) -> None:
        self._result = self.run.hand_in_if_begun(self.performance)
        super().leave()
        self.app.switch_profile(self.run.profile)
