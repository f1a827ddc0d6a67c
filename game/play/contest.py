"""A ContestRun plays a contest. Rivals play a round while the people do, and it closes when all have finished."""

from msgspec.structs import replace

from components.definitions.careers import MEDALS
from components.definitions.content import Content
from game.background.workers import Job, Workers
from game.career.daily import content_for
from game.contest.closing import close_round, saved_match_turns
from game.contest.matches import match_turn_of
from game.contest.progress import Contest, PlayedRound
from game.contest.rivals import Heat, Turn, take_turn
from game.contest.turn_log import TurnLog, TurnStart
from game.errors import UserError
from game.play.own_work import is_own_work
from game.play.performance import Performance
from game.play.profile import Profile
from game.play.results import Occasion, RoundOutcome
from game.replay.model import Replay
from game.replay.playback import Playback
from game.replay.store import new_name
from game.scoring.scores import Card, shown_score
from game.storage.files import set_aside
from game.storage.people import FIRST_NAME


class ContestRun:
    def __init__(self, profile: Profile, content: Content, contest: Contest) -> None:
        """Open a contest that `profile` keeps. Raise UserError if another copy of the game is playing a turn."""
        self.profile, self.content = profile, content_for(contest.event, content)
        self.ghost: Playback | None = None  # the replay to play against in the contest's last round
        self.unwatched: dict[str, Replay] = {}  # rivals' turns in a person's match, by the name of the file
        self._rival_turn: Job[Turn] | None = None
        self._opponents: Workers | None = None  # A match's rival has its own process, so it need not wait for the heat.
        self._log = TurnLog(profile.folder, contest, profile.saver)
        self._log.claim()
        self._keep(profile.contests.latest(contest))
        self._score_cut_off_turn()
        self._log.end()
        self._start_heat()

    def _keep(self, contest: Contest) -> None:
        self.contest, self.whose_turn = contest, contest.whose_turn()
        self.match = contest.match_due()
        self.player_is_in = not contest.people.keys().isdisjoint(contest.drawn(len(contest.played)))
        self.results = [contest.results(number) for number in range(len(contest.played))]
        self.profile.keep_contest(contest)

    def _score_cut_off_turn(self) -> None:
        """If the game was killed during a turn, play the turn again from its log and give it up where that ends."""
        try:
            logged = self._log.read()
        except UserError as error:
            kept = set_aside(self._log.path)
            self.profile.notify(f"A turn that was cut off has to be played again: {error}. The log is kept as {kept}")
            return
        if logged is None or (logged[0].round, logged[0].player) != (self.contest.next_round, self.whose_turn):
            return
        start, commands = logged
        if start.replay in (self.contest.own_turn or PlayedRound()).files:  # A player can have two turns running.
            return
        turn = Performance(self._player(), start.content, start.setup, start.control)
        turn.style, turn.occasion = start.style, self._occasion(start.replay)
        for command in commands:
            turn.session.step(command)
        if self.hand_in_if_begun(turn):
            turn.leave()
            self.profile.notify("A round was cut off. It is scored as if it had been given up at that moment.")

    def _start_heat(self) -> None:
        self.heat: Heat | None = None
        self.trouble = ""  # why the contest cannot go on, if it cannot
        try:
            if self.contest.next_round is not None:
                self.heat = self.contest.heat(self.content)
        except UserError as error:
            self.trouble = f"This contest cannot go on with the packs that are loaded: {error}."

    @property
    def is_players_turn(self) -> bool:
        return self.heat is not None and self.whose_turn is not None

    def _player(self) -> Profile:
        return self.profile.other(self.contest.people[str(self.whose_turn)])

    def begin_turn(self) -> Performance:
        contest, profile = self.contest, self._player()
        content, setup = contest.next_setup(self.content)
        self._log.claim()
        if self.profile.contests.latest(contest) != contest or self._log.is_from_another_run:
            self._log.release()
            raise UserError("Another copy of the game has got further with this contest. Leave, and continue it.")
        if contest.fixture or profile is not self.profile:
            setup = profile.with_own_gear(content, setup)
        turn = Performance(profile, content, setup, profile.settings.control, plan=profile.routine(content, setup))
        turn.occasion, turn.on_frame = self._occasion(new_name()), self._log.follow
        turn.ghost = self.ghost if self._is_for_medals() else None
        self._keep(replace(contest, has_begun=True))
        start = TurnStart(
            round=str(contest.next_round), player=turn.occasion.player, control=turn.control, style=turn.style,
            replay=turn.occasion.replay, content=content, setup=setup,
        )  # fmt: skip
        self._log.begin(start)
        return turn

    def _is_for_medals(self) -> bool:
        """Return whether this turn can win medals. Only a turn of the last round with no call to answer can."""
        return self.contest.next_round == self.contest.round_ids[-1] and not (self.match and self.match.call)

    def _occasion(self, replay: str) -> Occasion:
        contest, fixture, player = self.contest, self.contest.fixture, str(self.whose_turn)
        if fixture is None:
            return Occasion(player, replay=replay)
        goals = {name: self.content.goals[name] for name in fixture.goals if name in self.content.goals}
        medals = fixture.medals * self._is_for_medals()
        if fixture.own_gold and not is_own_work(self._player(), self.content, contest.setup):
            medals = medals[: len(MEDALS) - 1]
        return Occasion(player, contest.event, fixture.stage, goals, medals, has_table=True, replay=replay)

    def field_so_far(self) -> list[Card]:
        """Return the cards of those opponents of the current player who have finished."""
        contest, finished = self.contest, self.heat.finished() if self.heat else []
        cards = [*(contest.own_turn or PlayedRound()).cards, *(turn.card for turn in finished)]
        if not contest.rounds[len(contest.played)].head_to_head:
            return cards
        return [card for card in cards if card.player == contest.opponent_of(str(self.whose_turn))]

    def hand_in(self, performance: Performance) -> RoundOutcome:
        """Record the turn, giving it up first if it is not over. There is no second try."""
        performance.give_up()
        result, player = performance.finish(), performance.occasion.player
        turn = PlayedRound((result.score.card,), {player: result.file.name}, (player,) * performance.is_assisted)
        if self.match is not None:
            in_match = match_turn_of(performance.session.simulation, player, result.file.name)
            turn = PlayedRound(assisted=turn.assisted, turns=(in_match,))
        self._keep(self.contest.with_turn(turn))
        self._log.end()
        return result

    def hand_in_if_begun(self, performance: Performance) -> RoundOutcome | None:
        """Hand in the turn, unless its music has not started. Such a turn can be taken again."""
        if performance.session.round_state.phase != "count-in":
            return self.hand_in(performance)
        self._log.end()
        return None

    def update_match(self) -> None:
        """Start a rival's turn in a person's match, or keep it once it has been played. This never waits."""
        if self.heat is None or self.match is None or self.whose_turn is not None:
            return
        if self._rival_turn is None:
            entrant = next(each for each in self.contest.field if each.style.name == self.match.whose_turn)
            self._opponents = self._opponents or Workers(1)
            stage = self.contest.next_setup(self.content)
            self._rival_turn = self._opponents.submit(take_turn, *stage, entrant, True, self.match)
        elif self._rival_turn.done():
            job, self._rival_turn = self._rival_turn, None
            try:
                self._keep_rival_turn(job.result())
            except UserError as error:
                self._stop_for(error)

    def _keep_rival_turn(self, turn: Turn) -> None:
        assert turn.replay is not None
        saved = saved_match_turns([turn], self.profile.save_replay)
        self.unwatched[saved[0].replay] = turn.replay
        self._keep(self.contest.with_turn(PlayedRound(turns=saved)))

    def _stop_for(self, error: UserError) -> None:
        self.leave()
        self.heat, self.trouble = None, f"A rival's turn could not be played: {error}. Leave, and continue to retry."

    def update(self) -> bool:
        """Close the round if everybody has finished, and return whether it closed. This never waits."""
        self.update_match()
        if self.heat is None or self.is_players_turn or self.match is not None or not self.heat.is_over:
            return False
        try:
            turns = self.heat.wait()
        except UserError as error:
            self._stop_for(error)
            return False
        self._keep(close_round(self.contest, turns, self.profile.save_replay, self.profile.saver))
        self.unwatched = {}
        self._stop_opponents()
        self._start_heat()
        return True

    def _stop_opponents(self) -> None:
        if self._opponents is not None:
            self._opponents.stop()
        self._opponents = self._rival_turn = None

    def leave(self) -> None:
        self._stop_opponents()
        if self.heat is not None:
            self.heat.stop()

    def about_points(self, number: int) -> str:
        """Say why a round's standings differ from its scores. The result is empty if they are the same."""
        contest, round_ = self.contest, self.contest.rounds[number]
        if not round_.technical or round_.ladder is not None or round_.call is not None:
            return ""
        mark = "the leader's clicks get" if contest.rules.panel.normalise == "leader" else "one par for all judges gets"
        file = contest.played[number].replays.get(self.profile.name)
        own = next((each for each in self.profile.journal.results if each.replay == file), None)
        words = f"Places go by the rulebook's points: {mark} {round_.technical:g}, and other totals their share."
        return f"You scored {shown_score(own.final)}. {words}" if own else words

    def news(self) -> str:
        contest, places = self.contest, self.contest.placings()
        alone = next(iter(contest.people)) if len(contest.people) == 1 else None
        place = f" in place {places[alone]}" if alone in places else ""
        if contest.next_round is None:
            winners = " and ".join(name for name, at in places.items() if at == 1) or "nobody"
            if winners in (alone, FIRST_NAME):
                return "You are the champion!"
            return f"The title goes to {winners}." + f" You finished{place}." * bool(place)
        if self.trouble:
            return self.trouble
        if not self.player_is_in:
            return f"You went out{place}. The others are playing on."
        if self.match is not None:
            first, *others = self.match.players
            return f"{first} against {others[0]}." if len(others) == 1 else f"{first} calls first."
        if self.whose_turn is None:
            return "The last rivals are finishing…"
        if opponent := contest.opponent_of(self.whose_turn):
            return f"{self.whose_turn} against {opponent}."
        if alone is None:
            return f"Next on stage: {self.whose_turn}."
        return f"Place {places[alone]}: you are through." if place else "The judges are ready."
