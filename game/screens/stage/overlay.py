"""The Overlay shows pack authors, during practice, what the judges are seeing."""

from collections import deque

from components.events import Event, EventKind, PhysicsEvent
from components.recognition import MatchState
from game.simulation import Simulation
from systems.rendering.flat.canvas import Canvas, Rect
from systems.rendering.flat.palette import CYAN, DIM, GOLD, INK, LINE, ZEST

LINES = 6
NOISE = (EventKind.JERKED, EventKind.WRAPPED)  # These events are left out, since the path shows them.


class Overlay:
    def __init__(self) -> None:
        self.shown = False
        self._log: deque[str] = deque(maxlen=LINES)

    def note(self, events: list[Event], path: str) -> None:
        for event in events if self.shown else ():
            if isinstance(event, PhysicsEvent) and event.kind not in NOISE:
                sense = f"  sense {event.sense:+}" if event.sense else ""
                line = f"{event.kind} {event.value:.2f}{sense}"
                self._log.appendleft(f"at {path or 'open'}" if event.kind == EventKind.LACED else line)

    def draw(self, canvas: Canvas, rect: Rect, simulation: Simulation) -> None:
        canvas.panel(rect)
        left, room = rect.x + 12, rect.width - 24
        canvas.text(simulation.strings[0].path or "open", left, rect.y + 18, 17, CYAN, "bold", room=room)
        for row, line in enumerate(self._log):
            canvas.text(line, left, rect.y + 42 + 17 * row, 13, DIM if row else INK, room=room)
        attempts = sorted(simulation.all(MatchState)[0].attempts, key=lambda attempt: -attempt.goal)
        for row, attempt in enumerate(attempts[:LINES]):
            y, goals = rect.y + 56 + 17 * LINES + 28 * row, attempt.pattern.goals
            needed = goals[attempt.goal].event or goals[attempt.goal].path or "open"
            canvas.text(attempt.pattern.element, left, y, 13, GOLD if attempt.committed else INK, "bold", room=135)
            canvas.text(f"needs {needed}", rect.right - 12, y, 12, DIM, align="right", room=100)
            pitch = (rect.width - 22) / len(goals)
            for step in range(len(goals)):
                canvas.box(Rect(left + pitch * step, y + 10, pitch - 2, 4), ZEST if step < attempt.goal else LINE)
