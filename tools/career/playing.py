"""A simulated player goes through a career, with the contests, the journal and the collection that a person has."""

import os
import tempfile
import time
from collections.abc import Iterator, Sequence

from msgspec.msgpack import encode
from msgspec.structs import replace

from components.definitions.careers import CareerEvent, Goal
from components.definitions.content import Content
from components.definitions.players import Bot
from game.career.achievements import Achievements
from game.career.collection import combos_to_win, rival_of
from game.career.events import enter_event, event_key, last_round
from game.career.ways import lead_for, trick_needs
from game.contest.rivals import Heat, Turn, take_turn
from game.errors import UserError, look_up
from game.packs.loading import plain_content
from game.performer.bots.bot import BotPlayer, steadiest_bot
from game.play.contest import ContestRun
from game.play.profile import Profile
from tools.career.packing import packed

MOST_ENTRIES = 5  # of each event
FIRST_SEED = 100


class PlayedHeat(Heat):
    """A PlayedHeat stands in for a Heat whose turns have already been played."""

    def __init__(self, turns: list[Turn]) -> None:
        self._played = turns

    @property
    def is_over(self) -> bool:
        return True

    def wait(self) -> list[Turn]:
        return self._played

    def stop(self) -> None:
        """Do nothing, since no worker was started."""


class RememberingRun(ContestRun):
    """An event's rivals play the same rounds at every try, so this run plays each only once, and keeps no replay."""

    def __init__(
        self, profile: Profile, content: Content, key: str, event: CareerEvent, turns: dict[bytes, Turn]
    ) -> None:
        self._turns = turns
        super().__init__(profile, content, enter_event(content, key, event, {profile.name: profile.key}))

    def _start_heat(self) -> None:
        contest = self.contest
        if contest.next_round is None or contest.matches(len(contest.played)):
            super()._start_heat()
            return
        content, setup = contest.next_setup(self.content)
        entrants = {encode((setup, each)): each for each in contest.rivals_still_in()}
        for key in entrants.keys() - self._turns.keys():
            self._turns[key] = take_turn(content, setup, entrants[key], False)
        self.heat, self.trouble = PlayedHeat([self._turns[key] for key in entrants]), ""


def compete(run: ContestRun, style: Bot, seed: int, goals: Sequence[Goal]) -> None:
    """Play the contest to its end, going for these goals. Raise UserError if it cannot go on."""
    needs, turns = [need for goal in goals for need in goal.needs], 0
    while run.contest.next_round:
        if run.trouble:
            raise UserError(run.trouble)
        if run.is_players_turn:
            turn = run.begin_turn()
            turn.session.performer = bot = BotPlayer(turn.session.simulation, style, seed + 1000 * turns, goals=needs)
            bot.guided.kit, turns = run.profile.kit(run.content, turn.setup.division), turns + 1
            while turn.session.round_state.phase != "over":
                turn.session.step(bot.command())
            run.hand_in(turn)
        elif not run.update():
            time.sleep(0.005)


def pack_kit(profile: Profile, content: Content, event: CareerEvent, goals: Sequence[Goal]) -> None:
    """Fill the kit from the collection, beginning with the combos that Show me suggests for the goals."""
    kept, lacking = profile.combos, combos_to_win(content, profile.journal)
    held = {name: combo for name, combo in kept.every(content, event.division).items() if name not in lacking}
    first: list[str] = []
    for need in (need for goal in goals for need in trick_needs(goal)):
        if lead := lead_for(content, need, event.division, held, first):
            first.append(lead.name or kept.keep(content, lead.combo))
            held[first[-1]] = lead.combo
    for slot, name in enumerate(packed(content, last_round(content, event), held, first)):
        kept.put(content, event.division, slot, name)


def outcomes(profile: Profile, content: Content, key: str, event: CareerEvent) -> list[bool]:
    """Return whether each entry beat the event's rival, or won the event if it has none."""
    rival = rival_of(content, event)
    return [each.has_beaten(rival.name if rival else "") for each in profile.journal.placings if each.event == key]


def play_through(
    profile: Profile, content: Content, name: str, style: Bot, tiers: Sequence[str] = ()
) -> Iterator[tuple[str, int]]:
    """Yield each tier with its stars, and stop at one that is not cleared. Tiers that are named are always played.

    Each event is entered until its rival is beaten, and then all are entered again until the tier is cleared. Until an
    event is won, every second entry ignores the goals and plays for the score.
    """
    career, turns = content.careers[name], dict[bytes, Turn]()

    def enter(key: str, event: CareerEvent) -> bool:
        won, entries = Achievements(profile.journal), len(outcomes(profile, content, key, event))
        if entries == MOST_ENTRIES or won.stars(key, event) == event.stars:
            return False
        is_for_goals = entries % 2 == 0 or won.places.get(key) == 1
        goals = [content.goals[goal] for goal in event.goals if goal not in won.goals[key] and is_for_goals]
        if style.chooses == "combos":
            pack_kit(profile, content, event, goals)
        compete(
            RememberingRun(profile, content, key, event, turns), style, FIRST_SEED + 10 * event.seed + entries, goals
        )
        return True

    for tier in tiers:
        look_up("tier", career.tiers, tier)
    for tier in tiers or career.tiers:
        events = {event_key(name, event_id): event for event_id, event in career.events_of(tier).items()}
        for key, event in events.items():
            while not any(outcomes(profile, content, key, event)) and enter(key, event):
                pass
        for key, event in list(events.items()) * MOST_ENTRIES:
            if tier not in Achievements(profile.journal).cleared(name, career):
                enter(key, event)
        won = Achievements(profile.journal)
        yield tier, won.stars_in(name, career, tier)
        if not tiers and tier not in won.cleared(name, career):
            return


def report(profile: Profile, content: Content, key: str, event: CareerEvent) -> str:
    won, beaten = Achievements(profile.journal), outcomes(profile, content, key, event)
    rival = f"rival beaten at try {beaten.index(True) + 1}" if any(beaten) else "rival not beaten"
    missed = ", ".join(goal for goal in event.goals if goal not in won.goals[key]) or "none"
    figures = f"{won.stars(key, event)} stars in {len(beaten)} tries; {rival}; place {won.places.get(key)}"
    return f"  {event.name}: {figures}; {won.medals[key]} medals; goals missed: {missed}"


def play(who: str, tiers: Sequence[str]) -> None:
    content = plain_content()
    if who.replace(".", "", 1).isdecimal():
        style = replace(steadiest_bot(content), timing_error=float(who) / 1000)
    else:
        style = look_up("bot", content.bots, who)
    with tempfile.TemporaryDirectory() as os.environ["YOYO_HOME"]:
        profile = Profile(print)
        for name, career in content.careers.items():
            for tier, stars in play_through(profile, content, name, style, tiers):
                print(f"{tier}: {stars} stars, of {career.tiers[tier].to_clear} needed")
                for event_id, event in career.events_of(tier).items():
                    print(report(profile, content, event_key(name, event_id), event), flush=True)
        print("Combos not won:", ", ".join(combos_to_win(content, profile.journal)) or "none")
