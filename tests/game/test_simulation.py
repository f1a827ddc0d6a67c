import ast
import gc
import re
from itertools import islice
from typing import get_args

import esper
import pytest

from components.command import HandCommand
from components.definitions.elements import EventKind
from components.definitions.gear import Constants
from components.events import Fact
from components.hand import Hand, Stance
from components.yoyo import Gear
from game.choices import Choices, complete
from game.packs.loading import load
from game.performer.bots.bot import BotPlayer
from game.scoring.judging import score_of
from game.session import Session
from game.simulation import COMPONENTS, spawn
from game.staging import build
from systems.physics._kernel import ffi
from systems.physics.kernel import Kernel
from tests.stagehand import ROOT, bot_round, built, performed, random_commands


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
        spawn(Hand(0, 0, 0, HandCommand()), wrong)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(HandCommand._fields, "YyHandCommand"), (Gear._fields, "YyGear"), (Constants.__struct_fields__, "YyConstants")],
)
def test_python_and_the_kernel_list_their_fields_alike(ours, theirs):
    assert list(ours) == [name for name, _ in ffi.typeof(theirs).fields]


def test_each_component_gets_its_own_field_of_the_kernels_summary(content):
    pilot = performed(content, "breakaway", "trapeze")
    summary, yoyo, string = pilot.simulation.all(Kernel)[0].world.summaries[0], pilot.yoyo, pilot.string
    vectors = (summary.position, summary.velocity, summary.pivot, summary.start, summary.start_velocity)
    ours = [yoyo.x, yoyo.y, yoyo.vx, yoyo.vy, string.pivot_x, string.pivot_y, *string.start]
    assert ours == [part for vector in vectors for part in (vector.x, vector.y)]
    for component, names in (
        (yoyo, "spin lean yaw state stalled on_floor on_arm up_arm"),
        (string, "wound slack sweep tension revision knots gap pinches"),
    ):
        assert [getattr(component, name) for name in names.split()] == [
            getattr(summary, name) for name in names.split()
        ]


def test_every_event_that_a_pattern_can_ask_for_is_a_fact():
    assert set(get_args(EventKind)) <= set(Fact)


def live(content):
    setup = complete(content, Choices(round="wildcard"))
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
    for path in [
        *sources("systems", "components", "game/performer", "game/packs", "game/contest", "game/scoring"),
        *(ROOT / "game" / name for name in ("choices.py", "staging.py", "simulation.py")),
    ]:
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


def test_no_floats_are_added_by_the_built_in_sum_which_python_3_12_changed(monkeypatch):
    def whole_sum(items, usual=sum):
        items = list(items)
        assert not any(isinstance(item, float) for item in items)
        return usual(items)

    with monkeypatch.context() as patch:
        patch.setattr("builtins.sum", whole_sum)
        final = score_of(bot_round(load().content, "club"), "").final
    assert final > 0


def test_no_element_or_rulebook_is_named_in_code(content):
    ordinary_words = {"bind", "drop", "hook"}  # things that hands and string do, whatever the content calls them
    # The window library shares its name with a mode.
    library = r"(?:import |from |find_spec..)arcade\b|\barcade(?=\.\w|'s | window| wants | has )"
    names = "|".join(name.replace("-", "[-_ ]") for name in {*content.elements, *content.rules} - ordinary_words)
    for path in sources("components", "systems", "game", "csrc"):
        assert re.findall(rf"(?i)\b(?:{names})\b", re.sub(library, "", path.read_text())) == [], path


def test_nothing_uses_espers_events_or_arcades_slow_text():
    for path in sources("systems", "game"):
        assert (
            re.findall(r"esper\.(?:set_handler|dispatch_event)|draw_text|arcade\.Text|pyglet\.text", path.read_text())
            == []
        ), path
