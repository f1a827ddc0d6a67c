"""A contest under way: the rivals play each round while the people do, and it closes when all have finished."""

from datetime import UTC, datetime
from functools import partial

from msgspec.structs import replace

from components.definitions.content import Content
from game.career.daily import content_for
from game.contest.closing import close_round
from game.contest.progress import Contest, Played
from game.contest.rivals import Heat
from game.errors import Unusable
from game.play.keeping import Occasion, Result
from game.play.performance import Performance
from game.play.profile import Profile
from game.replay.playback import Playback
from game.scoring.scores import Card
from game.storage.journal import Placing
from game.storage.people import FIRST_NAME


class ContestRun:
    def __init__(self, profile: Profile, content: Content, contest: Contest) -> None:
        """`profile` is whoever keeps it. A turn that was cut off stands as it was last seen."""
        self.profile, self.content = profile, content_for(contest.event, content)
        self.ghost: Playback | None = None  # for its last round
        saved = profile.saved_contest(contest.event)
        contest = saved if saved and contest.is_behind(saved) else contest
        if contest.on_stage is not None:
            profile.notify("A round was cut off, and is scored as far as it had got.")
            contest = contest.with_turn(contest.on_stage)
        self._keep(contest)
        self._start_heat()

    def _keep(self, contest: Contest) -> None:
        self.contest, self.whose_turn = contest, contest.whose_turn()
        self.player_is_in = not contest.people.keys().isdisjoint(contest.drawn(len(contest.played)))
        self.results = [contest.results(number) for number in range(len(contest.played))]
        self.profile.keep_contest(contest)
        if contest.next_round is None:
            self._note_placings()

    def _note_placings(self) -> None:
        """Each time that it is opened, in case the game was stopped just here; but only once in a journal."""
        contest, places = self.contest, self.contest.placings()
        name, now = contest.id or str(contest.setup.seed), datetime.now(UTC).isoformat(timespec="seconds")
        for player in contest.people.keys() & places.keys():
            journal = self.profile.other(contest.people[player]).journal
            if all(placing.contest != name for placing in journal.placings):
                title, place = contest.title, places[player]
                journal.add(
                    Placing(date=now, event=contest.event, contest=name, title=title, place=place, of=len(places))
                )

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
        return self.heat is not None and self.whose_turn is not None

    def take_the_stage(self) -> Performance:
        contest, player = self.contest, str(self.whose_turn)
        if contest.is_behind(self.profile.saved_contest(contest.event)):
            raise Unusable("Another copy of the game has got further with this contest. Leave, and continue it.")
        profile, (content, setup) = self.profile.other(contest.people[player]), contest.next_stage(self.content)
        if contest.fixture or profile is not self.profile:
            setup = profile.with_own_gear(content, setup)
        turn = Performance(profile, content, setup, profile.settings.control, plan=profile.routine(content, setup))
        turn.occasion, turn.on_new_card = self._occasion(player), partial(self._note_stage, turn.is_assisted)
        turn.ghost = self.ghost if contest.next_round == contest.round_ids[-1] else None
        return turn

    def _occasion(self, player: str) -> Occasion:
        contest, fixture = self.contest, self.contest.fixture
        if fixture is None:
            return Occasion(player)
        goals = {name: self.content.goals[name] for name in fixture.goals if name in self.content.goals}
        is_last = contest.next_round == contest.round_ids[-1]
        return Occasion(player, contest.event, fixture.stage, goals, fixture.medals * is_last, has_table=True)

    def _note_stage(self, is_assisted: bool, card: Card) -> None:
        self.contest = replace(self.contest, on_stage=Played((card,), assisted=(card.player,) * is_assisted))
        self.profile.keep_contest(self.contest)

    def field_so_far(self) -> list[Card]:
        """Those who have finished, of whoever the person on stage is up against."""
        contest, finished = self.contest, self.heat.finished() if self.heat else []
        cards = [*(contest.own_turn or Played()).cards, *(turn.card for turn in finished)]
        if not contest.rounds[len(contest.played)].head_to_head:
            return cards
        return [card for card in cards if card.player == contest.opponent_of(str(self.whose_turn))]

    def hand_in(self, performance: Performance) -> Result:
        """One that is not over is given up. There is no second try."""
        performance.give_up()
        result, player = performance.finish(), performance.occasion.player
        replays = {player: result.file.name} if result.file else {}
        self._keep(self.contest.with_turn(Played((result.score.card,), replays, (player,) * performance.is_assisted)))
        return result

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
        if self.whose_turn is None:
            return "The last rivals are finishing…"
        if opponent := contest.opponent_of(self.whose_turn):
            return f"{self.whose_turn} against {opponent}."
        if alone is None:
            return f"Next on stage: {self.whose_turn}."
        return f"Place {places[alone]}: you are through." if place else "The judges are ready."
