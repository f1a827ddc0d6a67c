"""Notes the physical events that rules may count, and stops a round that has met one of its own ends."""

from components.events import Happened
from components.music import Music
from components.round import Routine, Stage
from components.string import String
from systems.counting import Record, counted
from systems.entities import each, the

GLANCE_TICKS = 12  # between looks at an end that only time can bring


def referee(stage: Stage) -> None:
    """It comes after the deductions, so a round that it stops is not charged for a yo-yo that is still out."""
    round_ = stage.round
    if round_ is None or not (stage.events or round_.ends):
        return
    facts = tuple(
        (stage.tick, event) for event in stage.events if isinstance(event, Happened) and event.kind in stage.noted
    )
    if facts:
        the(Routine).facts += facts
    if round_.ends and stage.tick >= 0 and (stage.events or not stage.tick % GLANCE_TICKS):
        length = each(String)[0][1].length
        record = Record(stage.content, stage.rules, round_, the(Music), the(Routine), stage.tick, length)
        if any(end.is_met(counted(end, record)) for end in round_.ends.values()):
            stage.phase = "over"
