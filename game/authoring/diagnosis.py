"""Explains why a script fails: how much of the pattern the judges saw, and what came instead of the rest."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from components.definitions.content import Content
from components.definitions.elements import Script
from game.authoring.trials.grading import LINGER, LONGEST
from game.authoring.trials.script_runs import ScriptRun
from game.authoring.trials.start_states import StartState

MOST_PATHS = 4


class Diagnosis(NamedTuple):
    furthest: int  # the step of the pattern that was reached, counting its start as 0
    saw: list[str]  # the paths that the string took after that step, commonest first
    stuck: int  # the step of the script at which that attempt ended


def _attempt(content: Content, name: str, script: Script, start: StartState) -> Diagnosis:
    run = ScriptRun(start, name)
    hands, furthest, saw = run.hands, 0, dict[str, None]()
    hands.start(script, start.throw_speed, content.elements[name].plane == "front")
    path, lingered, stuck = hands.string.path, 0, 0
    for _ in range(LONGEST):
        run.tick()
        hands.follow()
        goals = [each.goal for each in run.progress.attempts if each.pattern.element == name]
        reached = len(content.elements[name].pattern) - 1 if run.landed_at is not None else max(goals, default=0)
        if reached > furthest:
            furthest, saw, stuck = reached, {}, hands.index
        elif hands.string.path != path:
            saw[hands.string.path] = None
        path, lingered = hands.string.path, lingered + (hands.status != "running")
        if lingered > LINGER:
            break
    return Diagnosis(furthest, list(saw), hands.index if hands.status == "failed" else stuck)


def diagnose(content: Content, name: str, script: Script, starts: Sequence[StartState]) -> Diagnosis:
    """Diagnose the attempts that got furthest without landing, or all of them if every one landed."""
    attempts = [_attempt(content, name, script, start) for start in starts]
    failures = [each for each in attempts if each.furthest < len(content.elements[name].pattern) - 1] or attempts
    best = max(failures, key=lambda each: each.furthest)
    seen = Counter(path for each in failures if each.furthest == best.furthest for path in each.saw)
    return best._replace(saw=[path or "open" for path, _ in seen.most_common(MOST_PATHS)])


def explained(content: Content, name: str, diagnosis: Diagnosis) -> str:
    pattern = content.elements[name].pattern
    if diagnosis.furthest >= len(pattern) - 1:
        return "The judges see the whole pattern, but not from every throw, or the mount does not last."
    wanted = pattern[diagnosis.furthest + 1]
    instead = f"; the string went to {', '.join(diagnosis.saw)}" if diagnosis.saw else "; the path stayed as it was"
    advice = " If one of those belongs on the way, give it a step or put it in `via`." * bool(diagnosis.saw)
    goal = wanted.event or wanted.at or "open"
    return f"It got as far as pattern[{diagnosis.furthest}], and never saw {goal} next{instead}.{advice}"
