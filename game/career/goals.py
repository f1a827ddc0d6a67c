"""This module says which goals a round can reach, and whether it has reached them."""

from components.board import BoardRow
from components.definitions.careers import Goal
from components.definitions.content import Content
from game.scoring.board import progress_row
from systems.counting import RoundRecord, counted
from systems.statistics import STATISTICS


def open_goals(content: Content) -> dict[str, Goal]:
    """Return the goals that no event names. Any round that one of them suits can reach it."""
    named = {name for career in content.careers.values() for each in career.events.values() for name in each.goals}
    return {name: goal for name, goal in content.goals.items() if name not in named}


def is_reached(goal: Goal, record: RoundRecord) -> bool:
    """Tell whether a finished round has reached the goal."""
    is_out = any(each.penalty == "disqualification" for each in record.log.deductions)
    return not is_out and all(need.is_met(counted(need, record)) for need in goal.needs)


def tally_of(goal: Goal, record: RoundRecord) -> BoardRow:
    """Return the scoreboard row that shows a goal's progress while the round is under way."""
    if not record.log.statistics and any(need.count in STATISTICS for need in goal.needs):
        return BoardRow(goal.name, "at the end")
    return progress_row([(need, counted(need, record)) for need in goal.needs], record.content)
