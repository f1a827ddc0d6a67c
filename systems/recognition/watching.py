"""Turns the yo-yo's motion into the events that patterns are written in.

Distances are in string lengths, and angles and senses are as a right-handed player has them.
"""

from math import pi, sqrt

import esper

from components.events import Event, Fact, Happened
from components.hand import Hand
from components.recognition import Repertoire, Watch
from components.round import Stage
from components.string import WEIGHT_FREE, String
from components.yoyo import OUT, Yoyo
from systems.entities import each, the
from systems.physics.kernel import angle_of
from systems.physics.stepping import bearing
from systems.recognition.closer_look import closer_look

STRIDE = 0.1  # m along the floor for each `walked`
NEAR, FAR = 0.1, 0.16  # string lengths from the pivot; the gap between them stops `neared` from stuttering
SLIGHTEST_SWING = 0.02  # string lengths
FRESH_STARTS = (Fact.LACED, Fact.UNWOUND)  # from which turns and swings are counted again
TURNING_WOUND = 0.5  # share of the string that must be wound on for a reversal to count as `regenerated`


def watch(stage: Stage) -> None:
    for entity, memory in each(Watch):
        string = esper.component_for_entity(entity, String)
        yoyo = esper.component_for_entity(string.yoyo, Yoyo)
        if stage.events:
            _follow_events(stage.events, memory, string, yoyo)
        if yoyo.state != OUT:
            continue
        _watch_swing(stage.events, memory, string, yoyo)
        _watch_orbit(stage.events, memory, string, yoyo)
        if string.wound or memory.winding:
            _watch_coil(stage.events, memory, string, yoyo)
        if memory.whirl or string.loose_end == WEIGHT_FREE:
            _watch_weight(stage.events, memory, string)
        if yoyo.on_floor or yoyo.yaw or memory.floor_from is not None:
            _watch_floor_and_axis(stage.events, memory, string, yoyo)
        for event in closer_look(memory, string, yoyo):
            if event.kind in the(Repertoire).asked_for:  # any event makes the judges think again, so none is idle
                stage.events.append(event)


def _follow_events(events: list[Event], memory: Watch, string: String, yoyo: Yoyo) -> None:
    for event in events:
        if isinstance(event, Happened) and event.yoyo == string.yoyo and event.kind in FRESH_STARTS:
            memory.orbit_from, memory.orbit_low, memory.orbit_high = string.sweep, yoyo.y, yoyo.y
            memory.turned_at, memory.flops = yoyo.x, int(yoyo.yaw / (2 * pi))


def _watch_swing(events: list[Event], memory: Watch, string: String, yoyo: Yoyo) -> None:
    side, drop = yoyo.x - string.pivot_x, string.pivot_y - yoyo.y
    asleep = not string.wound  # a yo-yo on its way up or down the string is not swinging
    if asleep and memory.vy > 0 >= yoyo.vy:
        highest_hand = max(hand.y for _, hand in esper.get_component(Hand))
        events.append(Happened(Fact.PEAKED, string.yoyo, (yoyo.y - highest_hand) / string.length))
    if memory.vx * yoyo.vx < 0:
        travel = (yoyo.x - memory.turned_at) / string.length
        memory.turned_at = yoyo.x
        if abs(travel) > SLIGHTEST_SWING:
            events.append(Happened(Fact.SWUNG, string.yoyo, abs(travel), _sense(travel, string)))
    if asleep and memory.side * side < 0 and drop > 0 and abs(yoyo.vx) > 0.1:
        events.append(Happened(Fact.CROSSED, string.yoyo, abs(yoyo.vx), _sense(side, string)))
    distance = sqrt(side * side + drop * drop) / string.length
    if distance > FAR:
        memory.near = False
    elif distance < NEAR and not memory.near:
        memory.near = True
        events.append(Happened(Fact.NEARED, string.yoyo, bearing(string, yoyo)))
    memory.vx, memory.vy, memory.side = yoyo.vx, yoyo.vy, side


def _watch_orbit(events: list[Event], memory: Watch, string: String, yoyo: Yoyo) -> None:
    if yoyo.y < memory.orbit_low:
        memory.orbit_low = yoyo.y
    elif yoyo.y > memory.orbit_high:
        memory.orbit_high = yoyo.y
    turned = string.sweep - memory.orbit_from
    if abs(turned) >= 2 * pi:
        height = (memory.orbit_high - memory.orbit_low) / string.length
        events.append(Happened(Fact.ORBITED, string.yoyo, height, _sense(turned, string)))
        memory.orbit_from += 2 * pi if turned > 0 else -2 * pi
        memory.orbit_low = memory.orbit_high = yoyo.y


def _watch_coil(events: list[Event], memory: Watch, string: String, yoyo: Yoyo) -> None:
    winding = string.wound > memory.wound > 0
    if memory.winding and not winding and string.wound > TURNING_WOUND * string.length:
        dx, dy = yoyo.x - string.pivot_x, yoyo.y - string.pivot_y
        distance = sqrt(dx * dx + dy * dy) / string.length
        events.append(Happened(Fact.REGENERATED, string.yoyo, distance, _sense(dx * yoyo.vy - dy * yoyo.vx, string)))
    memory.winding, memory.wound = winding and string.wound < string.length, string.wound


def _watch_floor_and_axis(events: list[Event], memory: Watch, string: String, yoyo: Yoyo) -> None:
    if not yoyo.on_floor or memory.floor_from is None:
        memory.floor_from = yoyo.x if yoyo.on_floor else None
    elif abs(yoyo.x - memory.floor_from) >= STRIDE:
        events.append(Happened(Fact.WALKED, string.yoyo, abs(yoyo.vx), _sense(yoyo.x - memory.floor_from, string)))
        memory.floor_from = yoyo.x
    if yoyo.yaw >= (memory.flops + 1) * 2 * pi:
        memory.flops += 1
        events.append(Happened(Fact.FLOPPED, string.yoyo))


def _watch_weight(events: list[Event], memory: Watch, string: String) -> None:
    """It counts a lap from where the weight was let go, or from where it last turned back."""
    if string.loose_end != WEIGHT_FREE:
        memory.whirl = None
        events.append(Happened(Fact.GRABBED, string.yoyo))
        return
    now = angle_of(string.start[0] - string.pivot_x, string.start[1] - string.pivot_y)
    before, gone = memory.whirl or (now, 0.0)
    change = (now - before + pi) % (2 * pi) - pi
    gone = change if change * gone < 0 else gone + change
    if abs(gone) >= 2 * pi:
        events.append(Happened(Fact.WHIRLED, string.yoyo, 0.0, _sense(gone, string)))
        gone = 0.0
    memory.whirl = (now, gone)


def _sense(amount: float, string: String) -> int:
    return string.sense * (1 if amount > 0 else -1)
