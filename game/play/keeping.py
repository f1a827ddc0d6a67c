"""What is kept of a round that is over: its replay, its line in the journal, and any best, goal or medal."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from components.definitions.careers import Goal, Medal
from game.career.achievements import Achievements
from game.career.fixtures import course_of
from game.career.goals import is_reached, open_goals
from game.play.profile import Profile
from game.replay.making import replay_of
from game.replay.model import SIMULATION_VERSION, Replay
from game.replay.trust import plainly_modified
from game.scoring.judging import record_of, score_of
from game.scoring.scores import Score, shown_score
from game.session import Session
from game.storage.journal import Outing


class Occasion(NamedTuple):
    """What a round is played for. Left as it is, for a best score and the open goals."""

    player: str
    event: str = ""
    stage: str | None = None
    goals: Mapping[str, Goal] = {}
    medals: Sequence[Medal] = ()
    borrowed_version: int | None = None  # the version of a replay whose content it is played under
    has_table: bool = False


class Result(NamedTuple):
    score: Score
    replay: Replay
    file: Path | None  # None if it could not be saved
    remark: str
    goals: Mapping[str, Goal] = {}  # the occasion's that were reached, and open ones that had not been before
    medals: int = 0


def keep(profile: Profile, session: Session, style: str, occasion: Occasion) -> Result:
    """It is scored against par. Borrowed content may be anything, so it sets no best and reaches no goal."""
    setup, routine = session.setup, session.simulation.routine
    score, replay = score_of(session.simulation, occasion.player), replay_of(session, occasion.player, style)
    is_own = occasion.borrowed_version is None
    if not is_own and not occasion.has_table:
        return Result(score, replay, profile.shelve(replay), "Against a ghost")
    course, best = course_of(setup, occasion.borrowed_version or SIMULATION_VERSION), profile.best(setup, style)
    ever = [best.final] if best and best.version == SIMULATION_VERSION else []
    here = [each.final for each in profile.journal.outings if (each.course, each.control) == (course, style)]
    to_beat = max(here if occasion.has_table else ever, default=None)
    is_best = to_beat is None or score.final > to_beat
    file = profile.shelve(replay, keep=score.final > 0 and (is_best or (is_own and score.final > max(ever, default=0))))
    goals = _reached(profile, session, occasion) if is_own else {}
    medals = sum(score.final >= medal.score for medal in occasion.medals)
    profile.journal.add(
        Outing(
            date=replay.header.date, event=occasion.event, course=course, player=occasion.player, control=style,
            final=score.final, landed=sum(bool(each.landing.clicks) for each in routine.credits),
            missed=len(routine.misses), replay=file.name if file else "", goals=tuple(goals), medals=medals,
            is_modded=is_own and occasion.has_table and bool(plainly_modified(replay)),
        )
    )  # fmt: skip
    if is_own:
        profile.keep_score(setup, style, score)
    remark = "New best!" * (score.final > 0) if to_beat is None or is_best else f"Your best is {shown_score(to_beat)}"
    return Result(score, replay, file, remark, goals, medals)


def _reached(profile: Profile, session: Session, occasion: Occasion) -> dict[str, Goal]:
    before, record = Achievements(profile.journal).every_goal, record_of(session.simulation)
    still_open = {
        name: goal
        for name, goal in open_goals(session.stage.content).items()
        if name not in before and goal.suits(session.setup.rules, session.setup.division)
    }
    return {name: goal for name, goal in {**occasion.goals, **still_open}.items() if is_reached(goal, record)}
