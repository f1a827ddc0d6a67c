import gc
from itertools import islice
from struct import calcsize
from typing import get_args

import esper
import numpy as np
import pytest

from components.bodies import BODIES, BodyKind
from components.command import Command, HandCommand, ticks
from components.definitions.elements import PatternEvent
from components.definitions.gear import Constants
from components.events import EventKind
from components.hand import Hand, Stance
from components.pose import YoyoPose, stored_in
from components.yoyo import Gear
from game.choices import Choices, complete
from game.performer.bots.bot import BotPlayer
from game.performer.hands.script import ScriptedHands
from game.recording.channels import pose_from, track_units
from game.recording.recording import Recording
from game.session import Session
from game.simulation import COMPONENTS, spawn
from game.staging import build
from systems.physics.library import ffi, lib
from systems.physics.structs import fields_of
from tests.support import built, channels, performed, random_commands


def hash_after(simulation, commands):
    for command in commands:
        simulation.step(command)
    return simulation.fingerprint()


def test_two_simulations_stepped_in_turn_match_their_solo_runs(content):
    streams = [list(islice(random_commands(seed), 600)) for seed in (1, 2)]
    solo = [hash_after(built(content), stream) for stream in streams]
    pair = [built(content) for _ in streams]
    for commands in zip(*streams, strict=True):
        for simulation, command in zip(pair, commands, strict=True):
            simulation.step(command)
    assert [simulation.fingerprint() for simulation in pair] == solo
    assert solo[0] != solo[1]


def test_a_fork_has_every_component_and_goes_its_own_way(content):
    commands, original = list(islice(random_commands(3), 900)), built(content)
    before = hash_after(original, commands[:400])
    twin = original.fork()
    assert all(len(twin.all(kind)) == len(original.all(kind)) > 0 for kind in COMPONENTS)
    ending = hash_after(twin, commands[400:])
    assert original.fingerprint() == before
    assert hash_after(original, commands[400:]) == ending


def test_worlds_do_not_pile_up(content):
    gc.collect()
    built(content)
    before = len(esper.list_worlds())
    for _ in range(50):
        built(content)
    assert len(esper.list_worlds()) <= before


@pytest.mark.parametrize("wrong", [Stance, "text", type("Odd", (Stance,), {})()])
def test_only_instances_of_registered_components_can_be_spawned(wrong):
    with pytest.raises(TypeError, match="registered component"):
        spawn(Hand(0, HandCommand()), wrong)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(HandCommand._fields, "YyHandCommand"), (Gear._fields, "YyGear"), (Constants.__struct_fields__, "YyConstants")],
)
def test_python_and_the_kernel_list_their_fields_alike(ours, theirs):
    assert list(ours) == [name for name, _ in ffi.typeof(theirs).fields]


def test_components_poses_and_the_track_get_the_kernels_channels_by_name(content):
    pilot = performed(content, "breakaway", "trapeze")
    kernel, pose = channels(pilot), pilot.simulation.pose()
    for holder, names in (
        (pilot.yoyo, "position velocity spin lean state front stalled"),
        (pilot.string, "pivot wound slack loose_end knots flying revision"),
        (pose.yoyos[0], " ".join(stored_in(YoyoPose))),
    ):
        for name in names.split():
            value = getattr(kernel, name)
            assert getattr(holder, name) == (value if isinstance(value, int | float) else (value.x, value.y)), name
    row = Recording(pilot.simulation).track()[0] / list(track_units(1).values())
    stored = pose_from(row.tolist(), [pilot.string.contacts], 1)
    assert stored.yoyos[0].path == pilot.string.path == "Y+ F+"
    assert np.ravel(stored.places()) == pytest.approx(np.ravel(pose.places()), abs=2e-4)


@pytest.mark.parametrize("division", ["1A", "3A", "4A", "5A"])
def test_a_recorded_pose_spells_its_path_as_the_kernel_does(content, division):
    simulation, seen = built(content, division=division, left_handed=division in ("3A", "4A")), set()
    for command in islice(random_commands(5), ticks(75 if division == "4A" else 25)):  # It is seldom on its string.
        if simulation.step(command):
            seen |= {string.path for string in simulation.strings}
            assert [yoyo.path for yoyo in simulation.pose().yoyos] == [string.path for string in simulation.strings]
    assert len(seen) > 3


@pytest.mark.parametrize("c_type", ["YyFigureChannels", "YyHandChannels", "YyYoyoChannels"])
def test_the_fingerprint_changes_with_every_channel_and_hashes_no_padding(content, c_type):
    simulation = built(content)
    every = simulation.kernel.world.channels
    held = {"YyFigureChannels": every.figure, "YyHandChannels": every.hands[1], "YyYoyoChannels": every.yoyos[0]}[
        c_type
    ]
    seen = {simulation.fingerprint()}
    for name, _, code in fields_of(c_type):
        setattr(held, name, (7, 7) if code == "dd" else 7)
        seen.add(simulation.fingerprint())
    assert len(seen) == 1 + len(fields_of(c_type))
    assert ffi.sizeof(c_type) == calcsize("=" + "".join(field.code for field in fields_of(c_type)))


def test_the_kernel_has_room_for_every_peg_in_the_table_of_bodies():
    assert sum(row.kind < BodyKind.YOYO for row in BODIES) <= lib.YY_MAX_PEGS


def test_a_fork_carries_on_a_script_from_where_the_original_was(content):
    simulation = performed(content, "breakaway").simulation
    hands = ScriptedHands(simulation)
    hands.start(content.elements["trapeze"].script)

    def follow(each, count):
        for _ in range(count):
            each.step(Command(ScriptedHands(each).commands()))
            ScriptedHands(each).follow()
        return each.fingerprint()

    follow(simulation, 20)
    fork = simulation.fork()
    assert follow(simulation, 200) == follow(fork, 200)
    assert (fork.strings[0].path, hands.status) == ("Y+ F+", "done")


def test_every_event_that_a_pattern_can_ask_for_is_a_kind_of_event():
    assert set(get_args(PatternEvent)) <= set(EventKind)


def live(content):
    setup = complete(content, Choices(round="wildcard"))
    simulation = build(content, setup)
    return Session(simulation, setup, BotPlayer(simulation, content.bots["pro"], 0))


def test_the_frame_rate_changes_nothing(content):
    def hash_at(frames):
        session = live(content)
        for frame in range(10**6):
            if session.round_state.tick > 580:
                break
            session.advance(frames[frame % len(frames)])
        while session.round_state.tick < 600:
            session.tick()
        return session.simulation.fingerprint()

    assert len({hash_at(frames) for frames in ([1 / 30], [1 / 60], [1 / 144], [0.001, 0.05, 5.0, 0.016])}) == 1


def test_a_long_stall_is_discarded(content):
    session = live(content)
    before = session.round_state.tick
    session.advance(5.0)
    assert session.round_state.tick - before == 12


def test_frames_are_drawn_between_ticks(content):
    session = live(content)
    for _ in range(33):
        session.advance(0.1)
    session.advance(0.25 / 120)
    earlier, later = (session.trail[index].yoyos[0].position.x for index in (-2, -1))
    assert earlier != later
    assert session.scene().pose.yoyos[0].position.x == pytest.approx(earlier + 0.25 * (later - earlier))
