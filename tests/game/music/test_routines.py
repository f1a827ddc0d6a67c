from statistics import median

import pytest
from msgspec.structs import replace

from components.command import ticks
from components.definitions.routines import RoutineStep
from game.choices import Choices, complete
from game.errors import UserError
from game.performer.bots.bot import BotPlayer
from game.performer.guided import Guided
from game.routines.drafting import blank
from game.routines.editing import Draft
from game.routines.files import every_routine, folder, read_routine, routine_bytes
from game.routines.fitting import missing_from, setup_of
from game.routines.predicting import Prediction, play_perfectly
from game.scoring.judging import score_of
from game.staging import build
from game.storage.saver import Saver
from systems.music import tick_of
from systems.statistics import off_beat
from tests.support import SAMPLES, landed, play

SAMPLE = SAMPLES / "routine-1.toml"
OPENING = ("breakaway", "trapeze", "eli-hop", "pop-to-one-and-a-half")


def drafted(content, *names):
    setup = complete(content, Choices(round="wildcard"))
    draft = Draft(content, setup, blank(setup, "Mine"), Saver(pytest.fail))
    for name in names:
        draft.insert(name)
    return draft


def names_in(plan):
    return tuple(step.element for step in plan.steps)


def performer(content, plan, error=0.0):
    style = replace(content.bots["pro"], timing_error=error, roaming=0.0)
    return BotPlayer(build(content, setup_of(content, plan)), style, 0, plan)


def perfectly(content, plan, level):
    """Press each note on its tick through the stage's controls. Return the simulation and when each step began."""
    player, began = Guided(build(content, setup_of(content, plan)), level=level).perform(plan), {}
    while player.pilot.round_state.phase != "over":
        play_perfectly(player, player.pilot.simulation.step)
        if (pick := player.pilot.planner.pick) and pick.step is not None:
            began[pick.step] = player.pilot.planner.began
    return player.pilot.simulation, began


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_shipped_routine_lands_whole_and_scores_what_is_predicted(content, level):
    plan = content.routines["kite-day-novice"]
    prediction, (simulation, began) = (
        Prediction(content, setup_of(content, plan), plan, level),
        perfectly(content, plan, level),
    )
    assert prediction.finished().final == score_of(simulation, "").final
    assert [each.trouble for each in prediction.steps if each.trouble] == []
    assert [each.played.start for each in prediction.steps] == list(began.values())


def test_a_routine_that_was_not_composed_for_the_grid_keeps_its_steps_and_keeps_up(content):
    plan = content.routines["slow-orbit-club"]
    plan = replace(plan, steps=tuple(replace(step, beat=round(step.beat * 0.97 + 0.2, 2)) for step in plan.steps))
    simulation, began = perfectly(content, plan, "normal")
    assert list(began) == list(range(len(plan.steps)))
    late = [began[index] - tick_of(simulation.music, step.beat) for index, step in enumerate(plan.steps)]
    assert median(late) < ticks(0.75) and max(late) < ticks(3)


def test_after_any_edit_the_prediction_is_what_a_fresh_one_would_be(content):
    plan = replace(content.routines["kite-day-novice"], round="wildcard")
    draft = Draft(content, setup_of(content, plan), plan, Saver(pytest.fail))
    for cursor, edit in ((20, draft.remove), (14, lambda: draft.nudge(8))):
        draft.prediction.finished()
        draft.move_to(cursor)
        edit()
        fresh = Prediction(content, draft.setup, draft.plan)
        assert draft.prediction.finished() == fresh.finished()
        assert [(each.step, each.played.landing, each.trouble) for each in draft.prediction.steps] == [
            (each.step, each.played.landing, each.trouble) for each in fresh.steps
        ]


def test_each_change_is_saved_and_can_be_undone_and_redone(content):
    draft = drafted(content, *OPENING)
    draft.remove()
    assert names_in(read_routine(draft.file)) == OPENING[:3]
    draft.undo()
    assert read_routine(draft.file) == draft.plan and names_in(draft.plan) == OPENING
    draft.redo()
    assert names_in(read_routine(draft.file)) == OPENING[:3]


def test_what_is_added_lands_on_a_beat(content):
    draft = drafted(content, *OPENING)
    draft.prediction.finished()
    errors = [abs(off_beat(draft.music, each.played.landing)) for each in draft.prediction.steps[1:]]
    assert max(errors) <= content.rules[draft.setup.rules].evaluation.beat_window


def test_a_step_that_does_not_follow_on_says_what_it_needs(content):
    draft = drafted(content, *OPENING)
    draft.move_to(2)
    draft.remove()
    draft.prediction.finished()
    assert draft.prediction.steps[1].trouble == "does not follow on; it needs Trapeze first"


def test_a_routine_with_a_missing_element_opens_says_so_keeps_it_and_is_performed(content):
    plan = read_routine(SAMPLE)
    assert missing_from(content, plan) == "Sample is missing the element gone-with-its-pack"
    draft = Draft(content, setup_of(content, plan), plan, Saver(pytest.fail))
    draft.rename("Mine")
    assert read_routine(draft.file).steps == plan.steps
    seen = landed(play(performer(content, plan), 16))
    assert [name for name in seen if name in names_in(plan)][:7] == [
        each for each in names_in(plan) if each in content.elements
    ]


def test_after_a_miss_it_rejoins_the_routine(content):
    plan = content.routines["kite-day-novice"]
    bot = performer(content, plan)
    while bot.pilot.planner.begun < 5:
        play(bot, 0.05)
    while bot.pilot.planner.current is None:
        play(bot, 1 / 120)
    bot.pilot.fumble("")
    on_track = []
    for _ in range(2400):
        play(bot, 1 / 120)
        on_track.append(bot.guided.follower.is_on_track)
    assert bot.pilot.failures and any(on_track[on_track.index(False) :])


def test_saving_keeps_an_authors_comments(tmp_path):
    (file := tmp_path / "mine.toml").write_text(
        SAMPLE.read_text(encoding="utf-8").replace("1.5 },", "1.5 },  # on the drop"), encoding="utf-8"
    )
    plan = read_routine(file)
    file.write_bytes(routine_bytes(changed := replace(plan, steps=(*plan.steps[:-1], RoutineStep("drop"))), file))
    assert read_routine(file) == changed
    assert "# on the drop" in file.read_text(encoding="utf-8") and "# A routine as" in file.read_text(encoding="utf-8")


@pytest.mark.parametrize(("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\n"), ("utf-8", "\r")])
def test_it_opens_as_an_editor_saves_it(tmp_path, encoding, end):
    (file := tmp_path / "mine.toml").write_bytes(SAMPLE.read_text(encoding="utf-8").replace("\n", end).encode(encoding))
    assert read_routine(file) == read_routine(SAMPLE)


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [("format = 1", "format = 99", "update the game"), ("push = true", "psuh = true", "psuh"), ("0.95", "9", "power")],
)
def test_a_faulty_one_is_listed_with_its_cause_and_is_never_replaced(content, old, new, why):
    folder().mkdir(parents=True)
    (file := folder() / "mine.toml").write_text(text := SAMPLE.read_text(encoding="utf-8").replace(old, new), "utf-8")
    assert why in every_routine(content)["mine"].fault
    with pytest.raises(UserError, match="only a routine may be replaced"):
        routine_bytes(read_routine(SAMPLE), file)
    assert file.read_text(encoding="utf-8") == text


def test_a_dismount_that_a_hop_passes_through_is_not_taken_down_as_a_step(yoyo, tmp_path):
    hop = "trapeze-hop-to-uncrossed"
    assert "dismount" in yoyo("perform", hop, "--save", tmp_path / "hop.yoyo")["recognised"]
    yoyo("compose", "--replay", tmp_path / "hop.yoyo", "--out", tmp_path / "hop.toml")
    assert [step.element for step in read_routine(tmp_path / "hop.toml").steps] == ["breakaway", "trapeze", hop]


def test_a_composed_routine_is_performed_and_its_replay_gives_it_back(yoyo, tmp_path):
    first, replay, second = (tmp_path / name for name in ("first.toml", "run.yoyo", "second.toml"))
    predicted = yoyo("compose", "--round", "wildcard", "--bot", "novice", "--out", first)["predicted"]
    assert yoyo("run", "--routine", first, "--bot", "pro", "--save", replay)["final"] > 0.8 * predicted > 0
    assert yoyo("compose", "--replay", replay, "--out", second)["predicted"] > 0.7 * predicted
    assert names_in(read_routine(second))[:4] == names_in(read_routine(first))[:4]
