"""Steps the kernel, and copies what it did into components and events."""

from math import pi
from typing import Any

import esper

from components.command import CHANGE
from components.events import RESETS, Fact, Happened
from components.hand import Hand, Stance
from components.round import Stage
from components.string import END_ON_THUMB, FINGERS, FIRST_WEIGHT, TIED_ON, WEIGHT_FREE, YOYO_OFF, String, path_of
from components.yoyo import Yoyo
from systems.entities import each, the
from systems.physics.kernel import EVENT_KINDS, Kernel, angle_of


def simulate(stage: Stage) -> None:
    kernel, stance = the(Kernel), the(Stance)
    for event in stage.events:
        if isinstance(event, Happened) and event.kind in RESETS:
            slot = esper.component_for_entity(event.yoyo, Yoyo).slot
            if stage.command.reset == CHANGE:
                kernel.restring(slot)
            kernel.rewind(slot)
    for _, hand in esper.get_component(Hand):
        kernel.command(hand.side, hand.command)
    world = kernel.world
    world.frame_velocity, world.frame_acceleration = stance.velocity, stance.acceleration

    kernel.step()

    relaced = read_back(kernel)
    if world.event_count:
        stage.events += map(_happening, world.events[0 : world.event_count])
    for string in relaced:
        stage.events.append(Happened(Fact.LACED, string.yoyo))


def _happening(report: Any) -> Happened:
    kind = EVENT_KINDS[report.type]
    entity, yoyo = next((entity, yoyo) for entity, yoyo in each(Yoyo) if yoyo.slot == report.yoyo)
    string = next(string for _, string in each(String) if string.yoyo == entity)
    if kind is Fact.UNWOUND:  # the kernel gives its spin, for the bench; a judge cares where it was thrown
        return Happened(kind, entity, bearing(string, yoyo))
    if kind is Fact.WHIPPED:
        return Happened(kind, entity, abs(report.value), string.sense * (1 if report.value > 0 else -1))
    return Happened(kind, entity, report.value)


def bearing(string: String, yoyo: Yoyo) -> float:
    """Degrees from the pivot to the yo-yo, from -45 to 315: 0 is forwards or the free hand's side, 90 up, 270 down."""
    degrees = angle_of((yoyo.x - string.pivot_x) * string.sense, yoyo.y - string.pivot_y) * 180 / pi
    return (degrees + 45) % 360 - 45


def read_back(kernel: Kernel) -> list[String]:
    """Returns the strings whose paths have changed."""
    fingertips, relaced = kernel.fingertips(), []
    for _, hand in esper.get_component(Hand):
        hand.x, hand.y, hand.thumb_x, hand.thumb_y = fingertips[4 * hand.side : 4 * hand.side + 4]
        if hand.command.wrist or hand.command.grind:
            hand.wrist_x, hand.wrist_y = fingertips[2 * (FINGERS + hand.side) :][:2]
    for _, string in each(String):
        yoyo = esper.component_for_entity(string.yoyo, Yoyo)
        (
            yoyo.x, yoyo.y, yoyo.vx, yoyo.vy, string.pivot_x, string.pivot_y, start_x, start_y, start_vx, start_vy,
            hook_x, hook_y, yoyo.spin, yoyo.lean, yoyo.yaw, string.wound, string.slack, string.sweep, yoyo.up_arm,
            string.tension, yoyo.state, yoyo.stalled, yoyo.on_floor, yoyo.on_arm, string.knots, string.gap,
            string.pinches, is_flying, revision,
        ) = kernel.summary(yoyo.slot)  # fmt: skip
        string.start, string.hook = (start_x, start_y, start_vx, start_vy), (hook_x, hook_y)
        string.rope = kernel.rope(yoyo.slot) if is_flying else ()
        if revision != string.revision and _relace(kernel, string, yoyo):
            relaced.append(string)
    return relaced


def _relace(kernel: Kernel, string: String, yoyo: Yoyo) -> bool:
    before, laced = string.path, kernel.world.strings[yoyo.slot]
    first, *nodes, last = laced.nodes[0 : laced.node_count]
    string.revision, yoyo.plane = laced.revision, "front" if kernel.world.yoyos[yoyo.slot].front else "side"
    string.contacts = tuple((node.body, node.turns) for node in nodes)
    far_end = TIED_ON if last.body >= FINGERS else END_ON_THUMB if last.body % 2 else YOYO_OFF
    string.loose_end = WEIGHT_FREE if first.body >= FIRST_WEIGHT else far_end
    string.path = path_of(yoyo.state, string.contacts, string.hand, string.sense, string.loose_end)
    return string.path != before
