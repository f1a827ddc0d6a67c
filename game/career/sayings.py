"""This module picks what an event's rival says. Each meeting uses the rival's next line."""

from typing import Literal

from components.definitions.content import Content
from components.definitions.players import Bot
from game.career.collection import rival_of
from game.career.events import event_key
from game.storage.journal import Journal


def line_of(
    content: Content, journal: Journal, key: str, rival: Bot, moment: Literal["before", "winning", "losing"]
) -> str:
    """Return the rival's line for the event with this key, or an empty string if they have none.

    The rival's first event gets their first `before` line, their second event the second, and so on. The `winning`
    and `losing` lines advance with each contest that ends that way.
    """
    lines = getattr(rival.says, moment)
    theirs = [
        event_key(name, event_id)
        for name, career in content.careers.items()
        for event_id, event in career.events.items()
        if rival_of(content, event) == rival
    ]
    if moment == "before":
        number = theirs.index(key) if key in theirs else 0
    else:
        outcomes = [each.has_beaten(rival.name) for each in journal.placings if each.event in theirs]
        number = max(0, outcomes.count(moment == "losing") - 1)
        if number and moment == "losing":  # The first losing line gives the combo away, so it is said only once.
            lines, number = lines[1:] or lines, number - 1
    return lines[number % len(lines)] if lines else ""
