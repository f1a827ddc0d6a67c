"""The binding of csrc/rollout: whole attempts at one element, for searches. Its header says what each field is."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from components.recognition import Goal, Watch
from components.string import ANY_MOUNT, IN_HAND, LOST
from systems.physics._kernel import ffi, lib
from systems.physics.kernel import Kernel

NONE: int = lib.YY_NONE
LETTERS = "THFGUVYK"
KINDS = {"W": 2, "E": 3, IN_HAND: 4, LOST: 5}


def event_code(name: str | None) -> int:
    return NONE if name is None else int(getattr(lib, f"YY_{name.upper()}"))


def path_code(path: str | None) -> dict[str, Any]:
    if path is None or path == ANY_MOUNT:
        return {"count": NONE}
    words = path.split()
    kind = KINDS[words.pop(0)] if words and words[0] in KINDS else 0
    contacts = [64 * LETTERS.find(word[0]) + 32 + word.count("+") - word.count("-") for word in words]
    return {"count": min(len(contacts), lib.YY_MAX_NODES), "kind": kind, "contacts": contacts[: lib.YY_MAX_NODES]}


def path_of(code: Any) -> str:
    kind = [word for word, number in KINDS.items() if number == code.kind]
    return " ".join(kind + [_word(LETTERS[each // 64], each % 64 - 32) for each in code.contacts[0 : code.count]])


def _word(letter: str, turns: int) -> str:
    return letter if letter == "K" else letter + ("+" * turns + "-" * -turns or "0")


def paths_code(paths: Iterable[str] | None) -> dict[str, Any]:
    codes = [path_code(path) for path in paths or ()]
    return {"count": NONE if paths is None else len(codes), "paths": codes}


def _goal_code(goal: Goal) -> dict[str, Any]:
    plain = ("sense", "times", "hold_ticks", "limit_ticks", "may_drop", "needs", "is_taut", "least", "most")
    coded = {"path": path_code(goal.path), "tolerated": paths_code(goal.tolerated), "event": event_code(goal.event)}
    return coded | {name: getattr(goal, name) for name in (*plain, "commits")}


def new_opening(kernel: Kernel, watch: Watch, fields: Mapping[str, Any]) -> Any:
    """`fields` are the rest of a YyOpening."""
    plain = ("side", "turned_at", "orbit_from", "orbit_low", "orbit_high", "wound", "flops", "near", "winding",
             "fingers_aside", "riding_ticks", "is_slack", "pinches")  # fmt: skip
    memory = {name: getattr(watch, name) for name in plain} | {"velocity": (watch.vx, watch.vy)}
    if watch.floor_from is not None:
        memory |= {"is_on_floor": 1, "floor_from": watch.floor_from}
    if watch.whirl is not None:
        memory |= {"is_whirling": 1, "whirl_bearing": watch.whirl[0], "whirl_gone": watch.whirl[1]}
    return ffi.new("YyOpening *", {"world": kernel.world[0], "watch": memory, **fields})


class Plan:
    """A script and a pattern, ready to be rolled out. `steps` may be changed in place between rolls."""

    def __init__(self, steps: Sequence[Mapping[str, Any]], start: str, goals: Sequence[Goal], **fields: int) -> None:
        self.steps, self._goals = ffi.new("YyStep[]", steps), ffi.new("YyGoal[]", list(map(_goal_code, goals)))
        counts = {"step_count": len(steps), "goal_count": len(goals)}
        parts = {"steps": self.steps, "goals": self._goals, "start": path_code(start)}
        self._plan = ffi.new("YyPlan *", parts | counts | fields)

    def roll(self, opening: Any) -> Any:
        """Gives a YyOutcome."""
        return lib.yy_roll(opening, self._plan)
