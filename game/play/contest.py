"""A contest under way: the rivals play each round while the player does, and it closes when all have finished."""

from msgspec.structs import replace

from components.definitions.content import Content
from game.contest.closing import close_round
from game.contest.progress import PLAYER, Contest, Played
from game.contest.rivals import Heat
from game.errors import Unusable
from game.play.performance import Performance
from game.play.profile import Profile
from game.scoring.scores import Card


class ContestRun:
    def __init__(self, profile: Profile, content: Content, contest: Contest) -> None:
        self.profile, self.content = profile, content
        self._keep(contest)
        self._start_heat()

    def _keep(self, contest: Contest) -> None:
        self.contest, self.player_is_in = contest, PLAYER in contest.still_in()
        self.results = [contest.results(number) for number in range(len(contest.played))]
        self.profile.keep_contest(contest)

    def _start_heat(self) -> None:
        self.heat: Heat | None = None
        self.trouble = ""  # why it cannot go on, if it cannot
        try:
            if self.contest.next_round is not None:
                self.heat = Heat(*self.contest.next_stage(self.content), self.contest.rivals_still_in(), recorded=True)
        except Unusable as error:
            self.trouble = f"This contest cannot go on with the packs that are loaded: {error}."

    @property
    def is_players_turn(self) -> bool:
        return self.heat is not None and self.player_is_in and self.contest.own_turn is None

    def take_the_stage(self) -> Performance:
        profile, (content, setup) = self.profile, self.contest.next_stage(self.content)
        return Performance(profile, content, setup, profile.settings.control, plan=profile.routine(content, setup))

    def field_so_far(self) -> list[Card]:
        return [turn.card for turn in self.heat.finished()] if self.heat else []

    def hand_in(self, performance: Performance) -> None:
        result = performance.finish()
        turn = Played(
            (result.score.card,), {PLAYER: result.file.name} if result.file else {}, (PLAYER,) * performance.is_assisted
        )
        self._keep(replace(self.contest, own_turn=turn))

    def update(self) -> bool:
        """Returns whether a round has just closed. It never waits."""
        if self.heat is None or self.is_players_turn or not self.heat.is_over:
            return False
        try:
            turns = self.heat.wait()
        except Unusable as error:
            self.heat, self.trouble = (
                None,
                f"A rival's turn could not be played: {error}. Leave, and continue to retry.",
            )
            return False
        self._keep(close_round(self.contest, turns, self.profile.shelve, self.profile.notify))
        self._start_heat()
        return True

    def leave(self) -> None:
        if self.heat is not None:
            self.heat.stop()

    def news(self) -> str:
        places = [score.place for scores in self.results for score in scores if score.card.player == PLAYER]
        place = f" in place {places[-1]}" if places else ""
        if self.contest.next_round is None:
            winners = " and ".join(score.card.player for score in self.results[-1] if score.place == 1) or "nobody"
            finish = f" You finished{place}." if places else ""
            return "You are the champion!" if winners == PLAYER else f"The title goes to {winners}.{finish}"
        if self.trouble:
            return self.trouble
        if not self.player_is_in:
            return f"You went out{place}. The others are playing on."
        if not self.is_players_turn:
            return "The last rivals are finishing…"
        return f"Place {places[-1]}: you are through." if places else "The judges are ready."
