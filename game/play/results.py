"""This module saves a finished round: its replay, its line in the journal, and any best, goal or medal."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec import to_builtins

from components.definitions.careers import Goal, Medal
from components.definitions.content import Content
from components.definitions.gear import YoyoModel
from game.career.achievements import Achievements
from game.career.events import leaderboard_key
from game.career.goals import is_reached, open_goals
from game.choices import Setup
from game.packs.loading import plain_content
from game.packs.merging import entry_of
from game.play.profile import Profile
from game.replay.making import replay_of
from game.replay.model import SIMULATION_VERSION, Replay
from game.replay.resuming import content_of
from game.replay.store import find
from game.replay.trust import certainly_modified, modified_among, without_cosmetics
from game.scoring.judging import record_of, score_of
from game.scoring.scores import Score, shown_score
from game.session import Session
from game.storage.journal import RoundResult
from game.storage.records import ASSISTED, level_of


class Occasion(NamedTuple):
    """An Occasion says what a round is played for. By default that is a best score and the open goals."""

    player: str
    event: str = ""
    stage: str | None = None
    goals: Mapping[str, Goal] = {}
    medals: Sequence[Medal] = ()
    is_borrowed: bool = False  # whether it is played under a replay's content
    has_table: bool = False
    replay: str = ""  # the name for its replay, if that was settled before it was played


class RoundOutcome(NamedTuple):
    score: Score
    replay: Replay
    file: Path
    remark: str
    goals: Mapping[str, Goal] = {}  # the occasion's goals that were reached, and open goals reached for the first time
    medals: int = 0
    is_modded: bool = False
    grade: tuple[str, float] | None = None  # the letter and the accuracy, if a chart was played


def record_result(profile: Profile, session: Session, style: str, occasion: Occasion) -> RoundOutcome:
    """Score a round against par and save it. Borrowed content may be anything, so it earns no best or goal."""
    setup, log = session.setup, session.simulation.log
    score, replay = score_of(session.simulation, occasion.player), replay_of(session, occasion.player, style)
    is_own = not occasion.is_borrowed
    if not is_own and not occasion.has_table:
        return RoundOutcome(score, replay, profile.save_replay(replay), "Against a ghost")
    is_modded = is_own and is_unfair(replay)
    board = leaderboard_key(setup)
    results, to_beat = profile.journal.results, score_to_beat(profile, setup, style, occasion.has_table, is_modded)
    ever = score_to_beat(profile, setup, style, False, is_modded)
    is_best = to_beat is None or score.final > to_beat
    is_kept = score.final > 0 and (is_best or (is_own and score.final > (ever or 0)))
    goals = _reached(profile, session, occasion) if is_own else {}
    medals = sum(score.final >= medal.score for medal in _medals_on_offer(occasion, is_modded))
    # The game may have been killed while it was saving this same round, so nothing is added a second time.
    file = find(occasion.replay)
    if not file.is_file():
        file = profile.save_replay(replay, keep=is_kept, name=occasion.replay)
    if all(each.replay != file.name for each in results):
        profile.journal.add(
            RoundResult(
                date=replay.header.date, event=occasion.event, course=board, player=occasion.player, control=style,
                final=score.final, landed=sum(bool(each.landing.clicks) for each in log.credits),
                missed=len(log.misses), replay=file.name, goals=tuple(goals), medals=medals, is_modded=is_modded,
            )
        )  # fmt: skip
    if is_own:
        profile.keep_score(setup, style, score, is_modded)
    return RoundOutcome(score, replay, file, remark_on(score, to_beat, style, is_modded), goals, medals, is_modded)


def score_to_beat(profile: Profile, setup: Setup, style: str, has_table: bool, is_modded: bool) -> float | None:
    """Return the player's best in this table, or else in any round of this kind, in this version of the game."""
    if has_table:
        alike, results = (leaderboard_key(setup), style, is_modded), profile.journal.results
        finals = (each.final for each in results if (each.course, each.control, each.is_modded) == alike)
        return max(finals, default=None)
    best = profile.best(setup, style, is_modded)
    return best.final if best and best.version == SIMULATION_VERSION else None


def remark_on(score: Score, to_beat: float | None, style: str, is_modded: bool) -> str:
    """Compare a score with the best of its kind, as in "New assisted best on Easy!"."""
    best, level = "modded " * is_modded + "assisted " * style.endswith(ASSISTED) + "best", level_of(style)
    best += f" on {level.capitalize()}" * bool(level)
    if to_beat is None or score.final > to_beat:
        return f"New {best}!" * (score.final > 0)
    return f"Your {best} is {shown_score(to_beat)}"


def is_unfair(replay: Replay) -> bool:
    """Return whether a pack, or a contest's older rules, may make this score unfair to compare with others."""
    return bool(_unfair_among(content_of(replay), certainly_modified(replay)))


def mods_that_forfeit_medals(content: Content, setup: Setup, occasion: Occasion) -> list[str]:
    """Return the entries, such as `physics` or `elements/ID`, whose use would cost this round its medals."""
    if occasion.is_borrowed or not occasion.medals or _medals_on_offer(occasion, is_modded=True):
        return []
    return _unfair_among(content, modified_among(content, setup, content.elements))


def _unfair_among(content: Content, entries: Sequence[str]) -> list[str]:
    """Leave out the fair changes: added rules, which have their own bests, songs, and yo-yos of the workshop."""
    base = plain_content()

    def is_allowed(kind: str, _: str, name: str) -> bool:
        is_added = kind in ("rules", "music", "yoyos") and name not in getattr(base, kind)
        return is_added and (kind != "yoyos" or _is_as_specified(content.yoyos[name]))

    return [entry for entry in entries if not is_allowed(*entry.partition("/"))]


def _is_as_specified(model: YoyoModel) -> bool:
    made = model.specs and entry_of("yoyos", {"name": model.name, "specs": to_builtins(model.specs)})[0]
    return bool(made) and without_cosmetics(made) == without_cosmetics(model)


def _medals_on_offer(occasion: Occasion, is_modded: bool) -> Sequence[Medal]:
    """Return the medals that can be won.

    An event of the base pack always asks for the base pack's scores, and gives no medal for a modded round.
    An event that a pack adds keeps the medals that the pack gives it.
    """
    career, _, event = occasion.event.partition("/")
    usual = plain_content().careers.get(career)
    if usual is None or event not in usual.events or not occasion.medals:
        return occasion.medals
    return () if is_modded else usual.events[event].medals[: len(occasion.medals)]


def _reached(profile: Profile, session: Session, occasion: Occasion) -> dict[str, Goal]:
    before, record = Achievements(profile.journal).every_goal, record_of(session.simulation)
    unreached = {name: goal for name, goal in open_goals(session.round_state.content).items() if name not in before}
    setup = session.setup
    still_open = {name: goal for name, goal in unreached.items() if goal.suits(setup.rules, setup.division)}
    return {name: goal for name, goal in {**occasion.goals, **still_open}.items() if is_reached(goal, record)}
