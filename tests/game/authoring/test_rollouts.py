"""The rollouts that searches use do what the real simulation does."""

import pytest
from msgspec.structs import replace

from components.command import ticks
from components.definitions.elements import ScriptStep
from components.string import starts_for
from game.authoring.parameters import adjusted
from game.authoring.search import Variants, script_of
from game.authoring.trials.grading import untidiness
from game.authoring.trials.rollouts import Rollouts
from game.authoring.trials.script_runs import grade, played
from game.authoring.trials.start_states import start_states
from game.packs.loading import load
from systems.chance import scatter
from systems.physics.trials import path_in

SINGLE = {name: element for name, element in load().content.elements.items() if not element.parts}
# Every named element, and one nameless move of each kind in each division.
ROLLED = list({name if each.named else (each.division, each.tags): name for name, each in SINGLE.items()}.values())


@pytest.mark.parametrize("name", ROLLED)
def test_a_rollout_lands_when_the_real_thing_does_and_at_the_same_cost(content, name):
    element, (start,) = content.elements[name], start_states(content, name, 0, 1)
    real = played(element, name, element.script, start)
    rolled, measured = Rollouts(content, name, element.script).roll_out(start), real.observer.measures
    assert (rolled.steps_left, rolled.script_ticks, path_in(rolled)) == (0, measured.script_ticks, element.end)
    assert untidiness(rolled) == pytest.approx(untidiness(measured), abs=0.02)
    # The judges wait for the second string of a two-handed element, and a rollout watches only the first.
    assert 0 <= rolled.landed_at == pytest.approx(real.landed_at, abs=2 + ticks(element.together))


def test_a_mount_with_a_hook_in_it_is_not_any_mount_to_a_rollout_or_to_the_judges(content):
    name, element = next(each for each in SINGLE.items() if "K" in each[1].start and "Y" in each[1].start)
    anywhere = replace(element, pattern=(replace(element.pattern[0], at="any-mount"), *element.pattern[1:]))
    (start,), loose = (
        start_states(content, name, 0, 1),
        replace(content, elements=content.elements | {name: anywhere}),
    )
    landed = [Rollouts(each, name, element.script).grade(start).landed for each in (content, loose)]
    assert (landed, "any-mount" in starts_for(element.start)) == ([True, False], False)


def test_hands_that_tighten_take_up_the_slack_that_a_quick_move_leaves_in_a_mount(content):
    (start,) = start_states(content, "dismount", 0, 1)
    closing = ScriptStep(throw_hand=(-0.06, -0.08), free_hand=(0.06, -0.08), seconds=0.08)
    scripts = ((replace(closing, tighten=reach), ScriptStep(seconds=0.3, tighten=reach)) for reach in (0.0, 0.2))
    loose, taut = (Rollouts(content, "dismount", script).roll_out(start) for script in scripts)
    assert taut.untidiness.loosest < 0.1 < loose.untidiness.loosest
    assert (path_in(taut), untidiness(taut) < untidiness(loose)) == ("Y+ F+", True)


def test_adjusting_a_parameter_in_place_is_the_same_as_writing_it(library):
    content, steps = library.content, library.merged["elements", "trapeze"].data["script"]
    starts = list(start_states(content, "trapeze", 0, 1))
    variants = Variants(content, "trapeze", steps, starts)
    offsets = [0.3 * scatter(1, number) for number in range(len(variants.parameters))]
    written = grade(
        content, "trapeze", script_of(content, "trapeze", adjusted(steps, variants.parameters, offsets)), starts[0]
    )
    assert variants.cost(offsets, 0) == pytest.approx(written.cost, abs=1e-6) != variants.cost([0] * len(offsets), 0)


def test_a_script_that_does_not_name_its_fingers_keeps_those_that_it_was_left(library):
    content, (first, *rest) = library.content, library.merged["elements", "eli-hop"].data["script"]
    steps = [{key: value for key, value in first.items() if key != "fingers"}, *rest]
    starts = list(start_states(content, "eli-hop", 0, 1))
    real = grade(content, "eli-hop", script_of(content, "eli-hop", steps), starts[0])
    variants = Variants(content, "eli-hop", steps, starts)
    assert real.landed
    assert variants.cost([0] * len(variants.parameters), 0) == pytest.approx(real.cost, abs=1e-6)


@pytest.mark.parametrize(
    "asked", [{"hands": pose} for pose in ("crossed", "stacked", "together", "apart")] + [{"mounted": True}]
)
def test_a_rollout_reads_the_hands_as_the_judges_do(content, asked):
    def lands(name):
        element = content.elements[name]
        pattern = tuple(replace(step, **asked) if step.event else step for step in element.pattern)
        fussy = replace(content, elements=content.elements | {name: replace(element, pattern=pattern)})
        (start,) = start_states(fussy, name, 0, 1)
        rolled = Rollouts(fussy, name, element.script).grade(start)
        return grade(fussy, name, element.script, start).landed, rolled.landed

    assert all(real == rolled for real, rolled in map(lands, ("eli-hop", "mach-5", "boingy-boing", "brain-twister")))
