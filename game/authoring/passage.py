"""Reads what one string did in a passage of a replay. Nothing is simulated, so a replay of any release will do."""

from itertools import groupby
from math import atan2, ceil, dist, remainder, tau
from typing import Any

import numpy as np

from components import command
from components.bodies import BodyKind, body_of
from components.command import PER_DEGREE, PER_METRE, SOLID, THUMB_PER_METRE, TICK_RATE, TIP, HandCommand, ticks
from components.events import FLEETING, EventKind, PhysicsEvent
from components.string import TIED_ON, WEIGHT_FREE, is_mount
from components.vector import ZERO
from game.authoring.parameters import Steps
from game.authoring.pattern_writing import ObservedEvent, Step
from game.replay.playback import Playback
from systems.physics.kernel import EVENT_KINDS, Kernel
from systems.physics.watcher import Watcher

ACTIONS = ("bind", "tug", "twist", "let-pass", "release", "reject")  # Each has a field of its own in a HandCommand.
PEGS = "THUFGV"  # These are the letters of each hand's finger, thumb and wrist, with the throw hand first.
SLIPS = {"slip": command.SLIP_OVER, "slip-through": command.SLIP_THROUGH, "take-back": command.SLIP_BACK}
TWIRL_SPEED = 3.5  # m/s, for a search to start from
KEYFRAME_TICKS = ticks(0.12)
RUN_UP_TICKS = ticks(3)  # The watcher counts orbits from the last landing, so it starts this long before the passage.
# The track does not say when a yo-yo is on an arm. It is taken to be so while it is within this many metres of the
# height of a grinding hand, except for these ticks at each end of the grind.
ON_ARM, GRIND_EDGE_TICKS = 0.15, ticks(0.2)
UNWOUND = next(number for number, kind in EVENT_KINDS.items() if kind == EventKind.UNWOUND)


def events_of(playback: Playback, first: int, last: int, string: int) -> list[ObservedEvent]:
    """Return the string's events after the tick `first`, in the order in which the judges would take them.

    A replay notes only the rarer events. The rest are found by showing its track to the judges' own watcher.
    """
    kernel, watcher, observed, path = Kernel(), Watcher([string], set(EventKind)), [], ""
    for tick in range(max(playback.first, first - RUN_UP_TICKS), last + 1):
        pose, noted = playback.pose(tick), []
        for _, x, y, event in playback.between(tick - 1, tick):
            nearest = min(pose.yoyos, key=lambda yoyo: dist((x, y), yoyo.position))
            if isinstance(event, PhysicsEvent) and event.kind not in FLEETING and nearest is pose.yoyos[string]:
                noted.append(event)
        before, path = path, pose.yoyos[string].path
        if path != before and set(before) & set(PEGS) - set(_grip(playback, tick, string)["fingers"].upper()):
            noted.append(PhysicsEvent(EventKind.DROPPED, string))
        _show(kernel.world, playback, tick, string, any(event.kind == EventKind.UNWOUND for event in noted))
        events = [*noted, *(event for event in watcher.watch(kernel) if event.kind in FLEETING)]
        events.sort(key=lambda event: list(EventKind).index(event.kind))
        observed += [
            ObservedEvent(tick, event.kind, path, event.value, event.sense) for event in events if tick > first
        ]
    return observed


def _show(world: Any, playback: Playback, tick: int, string: int, has_unwound: bool) -> None:
    """Fill in what the watcher reads of a kernel's world, with this string as its only one."""
    pose, laced, seen = playback.pose(tick), world.strings[0], world.channels.yoyos[0]
    yoyo, (start, end) = pose.yoyos[string], pose.ends_of(pose.yoyos[string])
    pivot = pose.place_of(yoyo.contacts[-1][0], yoyo) if yoyo.contacts else start
    pivot = pivot if yoyo.loose_end in (TIED_ON, WEIGHT_FREE) else start.towards(end, 0.5)
    out, moved = yoyo.position - pivot, yoyo.position - playback.pose(tick - 1).yoyos[string].position
    seen.sweep += remainder(atan2(out.y, out.x) - seen.sweep, tau)
    # The track's places are rounded, and a speed of exactly nothing would hide the turn of a swing.
    seen.velocity = (moved.x * TICK_RATE or seen.velocity.x, moved.y * TICK_RATE)
    seen.position, seen.pivot, seen.start, seen.wound, seen.state = yoyo.position, pivot, start, yoyo.wound, yoyo.state
    seen.loose_end, seen.contact_count, seen.revision, seen.on_arm = yoyo.loose_end, len(yoyo.contacts), tick, 0
    laced.hand, laced.sense, laced.length = yoyo.hand, yoyo.sense, playback.setup.string_length
    laced.node_count = min(len(yoyo.contacts) + 2, len(laced.nodes))
    world.paths[0].text = yoyo.path.encode()[: len(world.paths[0].text) - 1]
    for node, (body, _) in zip(laced.nodes[1 : len(laced.nodes)], yoyo.contacts, strict=False):
        node.body = body
    for side, hand in enumerate(pose.hands):
        world.channels.hands[side].position = hand.position
        around = (playback.pose(tick + lead).hands[side] for lead in (-GRIND_EDGE_TICKS, GRIND_EDGE_TICKS))
        if hand.grind and abs(yoyo.position.y - hand.position.y) < ON_ARM and all(each.grind for each in around):
            seen.on_arm = side + 1
    seen.depth, world.figure.pegs = yoyo.depth, 0
    for side in range(2):
        thigh = body_of(BodyKind.LEG, side)
        if (place := pose.place_of(thigh, yoyo)) != ZERO:
            world.bodies[thigh].position = (*place, 0.0)
            world.figure.pegs |= 1 << thigh - body_of(BodyKind.NECK, 0)
    world.yoyo_count, world.event_count, world.events[0].type = 1, has_unwound, UNWOUND


def _hands(playback: Playback, tick: int, string: int) -> tuple[HandCommand, HandCommand]:
    """Return the throw hand's and the free hand's part of the Command that led to this tick."""
    side, given = playback.pose(tick).yoyos[string].hand, playback.command(tick)
    return (given.hands[side], given.hands[1 - side]) if given else (HandCommand(), HandCommand())


def _posture(throw: HandCommand, free: HandCommand, sense: int) -> dict[str, float]:
    """Return the `body` of a step that commands the figure as these do."""
    trunk = {"aside": sense * throw.aside / 1000, "ahead": throw.ahead / 1000}
    trunk |= {"turn": sense * throw.turn / PER_DEGREE, "bow": throw.bow / PER_DEGREE}
    lifts = {"throw_arm": throw.arm, "free_arm": free.arm, "throw_leg": throw.leg, "free_leg": free.leg}
    return {key: value for key, value in (trunk | {key: lift / 100 for key, lift in lifts.items()}).items() if value}


def _grip(playback: Playback, tick: int, string: int) -> Step:
    """Return what the Command that led to this tick did, apart from moving the hands, as keys of a script's step."""
    yoyo, (throw, free) = playback.pose(tick).yoyos[string], _hands(playback, tick, string)
    states = zip(PEGS, (throw.finger, throw.thumb, throw.wrist, free.finger, free.thumb, free.wrist), strict=True)
    step: Step = {
        "fingers": " ".join(letter if state in (SOLID, TIP) else letter.lower() for letter, state in states if state),
        "pinch": "TF" if throw.pinch and free.pinch else ("", "T", "H")[throw.pinch] + ("", "F", "G")[free.pinch],
        "grind": "T" if throw.grind else "F" * free.grind,
        "cast": bool(throw.cast),
    }
    step |= {"catch": throw.catch_run} if throw.catch_run else {}
    step |= {"tilt": round(throw.tilt / PER_DEGREE)} if throw.tilt else {}
    step |= {"twirl": TWIRL_SPEED} if TIP in (throw.finger, free.finger) else {}
    for action in ACTIONS:
        step |= {"action": action} if getattr(throw, action.replace("-", "_")) else {}
    for action, slip in SLIPS.items():
        step |= {"action": action, "by": "F" if free.slip else "T"} if slip in (throw.slip, free.slip) else {}
    step["body"] = _posture(throw, free, yoyo.sense)
    if throw.throw_speed:
        step["throw"] = {"angle": round(90 + yoyo.sense * (throw.throw_angle / PER_DEGREE - 90))}
        step |= {"loft": round(throw.throw_loft / PER_DEGREE)} if throw.throw_loft else {}
    return step


def keyframes(playback: Playback, first: int, last: int, string: int) -> Steps:
    """Return a script that repeats the Commands, with a new step whenever the grip changes."""
    scale, steps = np.array([playback.pose(first).yoyos[string].sense, 1]) / playback.setup.string_length, Steps()
    for grip, group in groupby(range(first + 1, last + 1), lambda tick: _grip(playback, tick, string)):
        span = list(group)
        for part in np.array_split(span, ceil(len(span) / KEYFRAME_TICKS)):
            step = grip | {"seconds": round(len(part) / TICK_RATE, 3), "flow": True, "via": ["*"]}
            for name, hand in zip(("throw", "free"), _hands(playback, int(part[-1]), string), strict=True):
                step[f"{name}_hand"] = (scale * (hand.x, hand.y) / PER_METRE).round(2).tolist()
                if hand.z or "tilt" in grip or (steps and steps[-1].get(f"{name}_depth")):
                    step[f"{name}_depth"] = round(float(scale[1]) * hand.z / PER_METRE, 2)
                if hand.wrist or hand.grind:
                    step[f"{name}_wrist"] = (scale * (hand.wrist_x, hand.wrist_y) / THUMB_PER_METRE).round(2).tolist()
            steps.append(step)
    if not any(step["body"] for step in steps):
        steps = [{key: value for key, value in step.items() if key != "body"} for step in steps]
    settling = {"brake": 0.05, "via": ["*"], "until": {"slower": 0.45, "after": 0.05}}
    return [*steps, settling] if is_mount(playback.pose(last).yoyos[string].path) else steps
