"""Guesses at a script from the pattern alone, with one step for each thing that the judges must see."""

from copy import copy
from typing import Any

from msgspec.structs import replace

from components.definitions.content import Content
from components.definitions.elements import Element, PatternStep
from components.string import IN_HAND, is_mount
from game.authoring.guessing import strokes
from game.authoring.parameters import Steps
from game.performer.hands.script import Point
from game.staging import formation_at

LAST_TAIL = 0.28  # string lengths left beyond the last finger, for the yo-yo to turn on
ONE_WRAP_SPEED, LAPPING_SPEED, LANDING_SPEED = 3.2, 5.6, 2.0  # m/s
POPPED = {"whipped", "perched"}  # the events before which the yo-yo has to hang still
ACTIONS = {"bound": "bind", "tugged": "tug", "flopped": "twist", "regenerated": "let-pass"}


def fingers_of(path: str) -> str:
    return " ".join(letter for letter in "TFGHUV" if letter in path)


def _contacts(path: str) -> list[str]:
    """Return the path's contacts, without the letters for a loose end and for the back."""
    return [each for each in path.split() if each not in ("W", "E", "R")]


def catch_for(before: str, after: str) -> int:
    """Return the number of the run that the yo-yo lands on between two paths, or 0 if it lands on none."""
    if after.count("Y") <= before.count("Y"):
        return 0
    contacts, earlier = _contacts(after), [*_contacts(before), ""]
    changed = (run for run, contact in enumerate(contacts) if contact != earlier[min(run, len(earlier) - 1)])
    return next(run + 1 for run in changed if contacts[run][0] == "Y")


def _hands(throw: Point, free: Point, seconds: float, widen: float = 1.0, lift: float = 0.0) -> dict[str, Any]:
    throw_hand, free_hand = ([round(x * widen, 2), round(y + lift, 2)] for x, y in (throw, free))
    return {"throw_hand": throw_hand, "free_hand": free_hand, "seconds": seconds}


def sketch(content: Content, element: Element) -> Steps:
    paths = [step.at for step in element.pattern if step.at is not None]
    wraps = max(1, *(len([contact for contact in path.split() if contact[0] in "TFGHUV"]) for path in paths))
    way = -1 if _contacts(next(filter(fingers_of, paths), "F+"))[0].endswith("-") else 1
    half = way * (1 - LAST_TAIL) / wraps / 2
    is_mounted = is_mount(element.start)
    pose = formation_at(content, element.start, element.plane or "side") if is_mounted else None
    places = (pose.throw_hand, pose.free_hand) if pose else ((-half, 0.0), (half, 0.0))
    speed = ONE_WRAP_SPEED if wraps == 1 and any(map(fingers_of, paths)) else LAPPING_SPEED

    steps = _first_steps(element, places, way, speed) if not is_mounted else [_hands(*places, 0.25, 0.8, -0.08)]
    path = element.start
    for number, goal in enumerate(element.pattern[1:]):
        if (goal.at == path and element.pattern[number].event != "rode") or (path == IN_HAND and goal.at == ""):
            path = goal.at or ""
            continue
        later = next((step.at for step in element.pattern[number + 1 :] if step.at is not None), path)
        fingers = fingers_of(later if goal.drop or goal.event == "dropped" else path + later)
        step = _hands(*places, 0.25) | {"fingers": fingers}
        if not is_mounted:
            done = number / max(1, len(element.pattern) - 2)
            step["pace"] = [round(speed + (LANDING_SPEED - speed) * done if goal.at else speed, 1), 0.05]
        elif is_mount(path) and not is_mount(later):
            step["fingers"] = _holding(path, later) if not goal.drop else step["fingers"]
            step |= _hands(*places, 0.12, 1.75, 0.08)  # parting the hands pops it off
        else:
            step["track"] = 0.2
        if (special := _strokes_for(element.pattern, number + 1, path, later)) is not None:
            steps += special
        elif is_mounted and is_mount(goal.at or "") and not is_mount(path):
            steps += _flight(step, goal, path, places)
        elif goal.event == "orbited" and is_mount(path):
            steps += _somersaults(step, goal)
        elif goal.event == "underpassed":
            steps += _underpass(step, goal, catch_for(path, later) or catch_for("", later))
        elif is_mounted and goal.at is not None and is_mount(path) and is_mount(goal.at) and not goal.hold:
            steps += _goal_steps(step | {"flow": True, "via": ["*"]}, goal, path)
        else:
            steps += _goal_steps(step, goal, path)
        path = path if goal.at is None else goal.at
    return steps + _ending(content, element, places)


def _strokes_for(pattern: tuple[PatternStep, ...], at: int, path: str, later: str) -> Steps | None:
    """Return the steps for a goal that is part of a whip or a grind, or None for any other goal."""
    goal, before = pattern[at], {step.event for step in pattern[:at]}
    if goal.event == "whipped":
        return strokes.whip(fingers_of(path + later))
    if goal.event == "perched":
        return strokes.perch(next((step for step in pattern[at:] if step.event == "rode"), goal))
    if goal.event == "rode":
        return strokes.riding(goal)
    if goal.at == "" and before & POPPED:
        return strokes.letting_go()
    if goal.at is not None and "whipped" in before:
        return [{"shift": [0.0, 0.0], "seconds": round(0.2 + goal.hold, 2), "brake": 0.05, "via": ["*"]}]
    return None


def _first_steps(element: Element, places: tuple[Point, Point], way: int, speed: float) -> Steps:
    if element.start == IN_HAND:
        aim = next((step for step in element.pattern if step.event == "unwound"), PatternStep())
        usual = 158 if element.plane == "side" else 270
        angle = usual if aim.least is None or aim.most is None else (aim.least + aim.most) / 2
        throw = {"throw": {"angle": angle}, "via": [""], "until": {"unwound": 0.9}}
        return [_hands(*places, 0.2) | {"fingers": ""}, throw]
    return strokes.stilling() if POPPED & {step.event for step in element.pattern} else wind_up(places, way, speed)


def wind_up(places: tuple[Point, Point], way: int, speed: float) -> Steps:
    """Return the steps from the open string into a swing, which is anticlockwise if `way` is 1."""
    behind, ahead = ("left_of", "right_of")[::way]
    back = {"fingers": "", "swing": [0.05, 0.22], "until": {behind: -0.75 * way, "moving": "down"}, "timeout": 6}
    forward = {"pace": [round(speed, 1), 0.27], "until": {ahead: 0.1 * way}}
    return [_hands(*places, 0.3) | back, _hands(*places, 0.3) | forward]


def _goal_steps(step: dict[str, Any], goal: PatternStep, path: str) -> Steps:
    if goal.at is not None and (run := catch_for(path, goal.at)):
        step["catch"] = run
    if goal.event in ACTIONS:
        step["action"] = ACTIONS[goal.event]
    if goal.via or goal.event in ("bound", "dropped"):
        step["via"] = list(goal.via) or ["*"]
    step["until"] = {"event": goal.event} if goal.at is None else {"at": goal.at}
    return [{key: copy(value) for key, value in step.items()} for _ in range(min(goal.times, 6))]


def _holding(before: str, after: str) -> str:
    """Return `fingers` for a change of path. A finger that needs no more string only carries what it has."""
    letters = fingers_of(before + after).split()
    return " ".join(each if after.count(each) > before.count(each) else each.lower() for each in letters)


def _flight(step: dict[str, Any], goal: PatternStep, path: str, places: tuple[Point, Point]) -> Steps:
    """Return steps in which the hands stay beneath a popped yo-yo, and meet it as it comes down."""
    step = step | {"fingers": _holding(path, goal.at or ""), "via": ["*"], "timeout": 0.8}
    rising = step | _hands(*places, 0.18, 0.7, 0.04) | {"track": 0.55, "until": {"moving": "down"}}
    return [rising, *_goal_steps(step | _hands(*places, 0.2) | {"track": 0.8}, replace(goal, via=()), path)]


def _somersaults(step: dict[str, Any], goal: PatternStep) -> Steps:
    """Return steps in which the hands circle ahead of the mounted yo-yo, and then let it come to the bottom."""
    sense, fingers = goal.sense or -1, step["fingers"].lower()
    towing = {"fingers": fingers, "free_orbit": [0.1, 45.0], "throw_orbit": [0.03, 45.0], "pace": [3.0, 0.08]}
    step = {key: value for key, value in step.items() if key != "track"} | {"via": ["*"]}
    close = {"throw_hand": [0.05, 0.03], "free_hand": [0.05, 0.05], "seconds": 0.18}
    return [
        step | close | towing | {"flow": True},
        step | close | towing | {"until": {"swept": sense * 350 * min(goal.times, 6)}, "timeout": 1 + goal.times},
        {"free_orbit": [0.06, 110.0], "brake": 0.15, "via": ["*"], "until": {"below": -0.1}, "timeout": 1},
    ]


def _underpass(step: dict[str, Any], goal: PatternStep, run: int) -> Steps:
    """Send a hand down its own side of the yo-yo, and up the other."""
    hand, side = ("throw", -0.11) if goal.sense > 0 else ("free", 0.11)
    step = step | {f"{hand}_from": "yoyo", "fingers": step["fingers"].lower(), "seconds": 0.15}
    step |= {"flow": True, "via": ["*"]}
    return [
        step | {f"{hand}_hand": [side, 0.03]},
        step | {f"{hand}_hand": [round(side / 3, 2), -0.11], "catch": run},
        step | {f"{hand}_hand": [-side, -0.03], "catch": run},
    ]


def _ending(content: Content, element: Element, places: tuple[Point, Point]) -> Steps:
    if not is_mount(element.end):
        return []
    pose = formation_at(content, element.end, element.plane or "side")
    hands = _hands(pose.throw_hand, pose.free_hand, 0.15) if pose else _hands(*places, 0.15, 0.65)
    fingers = {"fingers": pose.fingers, "via": ["*"]} if pose and element.pattern[-1].drop else {}
    until = {"slower": 0.45, "after": round(element.pattern[-1].hold + 0.02, 2)}
    return [hands | fingers | {"brake": 0.04, "until": until}]
