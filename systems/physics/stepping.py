"""Steps the kernel, and copies what it did into components and events."""

import esper

from components.events import RESETS, Happened
from components.hand import Hand, Stance
from components.round import Stage
from components.string import FINGERS, FIRST_WEIGHT, TIED_ON, WEIGHT_FREE, YOYO_OFF, String, path_of
from components.yoyo import Yoyo
from systems.entities import each, the
from systems.physics.kernel import EVENT_KINDS, Kernel


def simulate(stage: Stage) -> None:
    kernel, stance = the(Kernel), the(Stance)
    world = kernel.world
    for event in stage.events:
        if isinstance(event, Happened) and event.kind in RESETS:
            kernel.rewind(esper.component_for_entity(event.yoyo, Yoyo).slot)
    for _, hand in esper.get_component(Hand):
        kernel.command(hand.side, hand.command)
    world.frame_velocity, world.frame_acceleration = stance.velocity, stance.acceleration

    kernel.step()

    if world.event_count:
        entities = {yoyo.slot: entity for entity, yoyo in each(Yoyo)}
        for report in world.events[0 : world.event_count]:
            stage.events.append(Happened(EVENT_KINDS[report.type], entities[report.yoyo], report.value))
    read_back(stage, kernel)


def read_back(stage: Stage, kernel: Kernel) -> None:
    fingertips = kernel.fingertips()
    for _, hand in esper.get_component(Hand):
        hand.x, hand.y, hand.thumb_x, hand.thumb_y = fingertips[4 * hand.side : 4 * hand.side + 4]
    for _, string in each(String):
        yoyo = esper.component_for_entity(string.yoyo, Yoyo)
        (
            yoyo.x, yoyo.y, yoyo.vx, yoyo.vy, string.pivot_x, string.pivot_y, x, y, vx, vy,
            yoyo.spin, yoyo.lean, yoyo.yaw, string.wound, string.slack, string.sweep, string.tension,
            yoyo.state, front, yoyo.stalled, yoyo.on_floor, revision, node_count, first_body, last_body,
        ) = kernel.summary(yoyo.slot)  # fmt: skip
        string.start = (x, y, vx, vy)
        if revision != string.revision:
            string.revision, yoyo.plane = revision, "front" if front else "side"
            nodes = kernel.world.strings[yoyo.slot].nodes[1 : node_count - 1]
            string.contacts = tuple((node.body, node.turns) for node in nodes)
            string.loose_end = (
                WEIGHT_FREE if first_body >= FIRST_WEIGHT else YOYO_OFF if last_body < FINGERS else TIED_ON
            )
            _respell(stage, string, yoyo)


def _respell(stage: Stage, string: String, yoyo: Yoyo) -> None:
    path = path_of(yoyo.state, string.contacts, string.hand, string.sense, string.loose_end)
    if path != string.path:
        string.path = path
        stage.events.append(Happened("laced", string.yoyo))
