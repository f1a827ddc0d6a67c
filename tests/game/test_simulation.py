import ast
import gc
import re
from itertools import islice

import esper
import pytest
from systems.physics._kernel import ffi

from components.command import HandCommand
from components.definitions.gear import Constants
from components.hand import Hand, Stance
from components.yoyo import Gear
from game.performer.bot import BotPlayer
from game.session import Session
from game.simulation import COMPONENTS, spawn
from game.staging import Setup, build, complete
from tests.stagehand import ROOT, random_commands


def hash_after(simulation, commands):
    for command in commands:
        simulation.step(command)
    return simulation.fingerprint()


def test_two_simulations_stepped_in_turn_match_their_solo_runs(content):
    streams = [list(islice(random_commands(seed), 600)) for seed in (1, 2)]
    solo = [hash_after(build(content, Setup()), stream) for stream in streams]
    pair = [build(content, Setup()) for _ in streams]
    for commands in zip(*streams, strict=True):
        for simulation, command in zip(pair, commands, strict=True):
            simulation.step(command)
    assert [simulation.fingerprint() for simulation in pair] == solo
    assert solo[0] != solo[1]


def test_a_fork_has_every_component_and_goes_its_own_way(content):
    commands, original = list(islice(random_commands(3), 900)), build(content, Setup())
    before = hash_after(original, commands[:400])
    twin = original.fork()
    assert all(len(twin.all(kind)) == len(original.all(kind)) > 0 for kind in COMPONENTS)
    ending = hash_after(twin, commands[400:])
    assert original.fingerprint() == before
    assert hash_after(original, commands[400:]) == ending


def test_worlds_do_not_pile_up(content):
    gc.collect()
    build(content, Setup())
    before = len(esper.list_worlds())
    for _ in range(50):
        build(content, Setup())
    assert len(esper.list_worlds()) <= before


@pytest.mark.parametrize("wrong", [Stance, "text", type("Odd", (Stance,), {})()])
def test_only_instances_of_registered_components_can_be_spawned(wrong):
    with pytest.raises(TypeError, match="registered component"):
        spawn(Hand(0, 0, 0, HandCommand()), wrong)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(HandCommand._fields, "YyHandCommand"), (Gear._fields, "YyGear"), (Constants.__struct_fields__, "YyConstants")],
)
def test_python_and_the_kernel_list_their_fields_alike(ours, theirs):
    assert list(ours) == [name for name, _ in ffi.typeof(theirs).fields]


def live(content):
    setup = complete(content, Setup(round="wildcard"))
    simulation = build(content, setup)
    return Session(simulation, setup, BotPlayer(simulation, content.bots["pro"], 0))


def test_the_frame_rate_changes_nothing(content):
    def hash_at(frames):
        session = live(content)
        for frame in range(10**6):
            if session.stage.tick > 580:
                break
            session.advance(frames[frame % len(frames)])
        while session.stage.tick < 600:
            session.tick()
        return session.simulation.fingerprint()

    assert len({hash_at(frames) for frames in ([1 / 30], [1 / 60], [1 / 144], [0.001, 0.05, 5.0, 0.016])}) == 1


def test_a_long_stall_is_discarded(content):
    session = live(content)
    before = session.stage.tick
    session.advance(5.0)
    assert session.stage.tick - before == 12


def test_frames_are_drawn_between_ticks(content):
    session = live(content)
    for _ in range(33):
        session.advance(0.1)
    session.advance(0.25 / 120)
    earlier, later = (session.trail[index].yoyos[0].x for index in (-2, -1))
    assert earlier != later
    assert session.scene().pose.yoyos[0].x == pytest.approx(earlier + 0.25 * (later - earlier))


def sources(*folders):
    return [
        path for folder in folders for path in sorted((ROOT / folder).rglob("*")) if path.suffix in (".py", ".c", ".h")
    ]


def test_the_simulation_uses_no_arithmetic_that_differs_between_machines():
    exact = {"sqrt", "fsum", "pi", "inf", "isfinite"}
    for path in sources("systems", "components", "game/performer", "game/packs"):
        for node in ast.walk(ast.parse(path.read_text())) if "rendering" not in path.parts else ():
            if isinstance(node, ast.ImportFrom):
                assert node.module not in ("random", "numpy", "statistics"), path
                assert node.module != "math" or {name.name for name in node.names} <= exact, path
            assert not (
                isinstance(node, ast.Import) and {name.name for name in node.names} & {"math", "random", "numpy"}
            ), path
            assert not (
                isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow) and not isinstance(node.left, ast.Constant)
            ), path


def test_no_element_or_rulebook_is_named_in_code(content):
    ordinary_words = {"bind", "drop"}  # things that hands do, whatever the content calls them
    names = "|".join(name.replace("-", "[-_ ]") for name in {*content.elements, *content.rules} - ordinary_words)
    for path in sources("components", "systems", "game", "csrc"):
        assert re.findall(rf"(?i)\b(?:{names})\b", path.read_text()) == [], path


def test_nothing_uses_espers_events_or_arcades_slow_text():
    for path in sources("systems", "game"):
        assert (
            re.findall(r"esper\.(?:set_handler|dispatch_event)|draw_text|arcade\.Text|pyglet\.text", path.read_text())
            == []
        ), path
