"""Rivals, the combos that a career gives, the ways to goals, and gold for the player's own work."""

import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from components.command import ticks
from components.definitions.careers import Medal
from components.definitions.counts import Target
from game.career.achievements import Achievements
from game.career.collection import combos_to_win
from game.career.events import enter_event, in_form, last_round
from game.career.sayings import line_of
from game.career.ways import lead_for, trick_needs
from game.choices import Choices, complete
from game.packs.loading import load
from game.performer.bots.bot import BotPlayer
from game.play.contest import ContestRun
from game.play.own_work import is_own_work
from game.play.profile import Profile
from game.staging import build
from game.storage.journal import Journal, Placing
from game.storage.saver import Saver
from systems.clicker import shown
from tests.support import SAMPLES, THOROUGH, TOUR, played_by
from tools.base_pack import CONTENT
from tools.career.medals import collection_at, form_for
from tools.career.playing import play_through

ROAD = "road-to-worlds"
CAREER = CONTENT.careers[ROAD]
FAMILIES = {"town": "speed", "region": "slack", "nation": "body", "world": "horizontal"}
TOURING = TOUR | {
    "rivals/zed.toml": 'extends = "bram-tinsley-oak"\nname = "Zed"\nsignature = "popcorn"',
    "careers/tour.toml": TOUR["careers/tour.toml"]
    .replace('field = ["novice"]\ngoals', 'field = ["zed"]\nrival = "zed"\nform = { zed = -1 }\ngoals')
    .replace("to_clear = 1", 'to_clear = 1\nbrings = ["meltdown"]'),
}


def journal_from(sample, folder):
    return Journal(Path(shutil.copy(SAMPLES / sample, folder)), Saver(pytest.fail))


def test_every_rival_has_a_look_lines_and_a_combo_of_their_own_to_win():
    rivals, lacking = CONTENT.rivals.values(), combos_to_win(CONTENT, Profile(pytest.fail).journal)
    assert len({each.signature for each in rivals}) == len({each.outfit for each in rivals}) == len(rivals)
    for name, rival in CONTENT.rivals.items():
        assert rival.name in lacking[rival.signature]
        assert len(rival.says.before) == sum(each.rival == name for each in CAREER.events.values())
        assert min(len(rival.says.winning), len(rival.says.losing)) >= 2
    assert all(each.medals[1].by == each.rival for each in CAREER.events.values())


@pytest.mark.parametrize(("tier", "family"), FAMILIES.items())
def test_a_family_is_in_no_combo_until_its_tier_brings_it(tier, family):
    def families(event):
        combos = (each for each in collection_at(CONTENT, CAREER, event).values() if each.division == "1A")
        return {CONTENT.elements[name].family for combo in combos for name in combo.elements}

    events = list(CAREER.events)
    first = events.index(next(iter(CAREER.events_of(tier))))
    assert family in families(events[first]) - families(events[first - 1])


@pytest.mark.parametrize("name", CONTENT.rivals if THOROUGH else ["odile-fenwright", "mira-voltane"])
def test_a_rival_opens_with_their_signature_combo(name):
    rival, simulation = CONTENT.rivals[name], build(CONTENT, complete(CONTENT, Choices(round="prelim")))
    wanted = [each for each in CONTENT.combos[rival.signature].elements if CONTENT.elements[each].clicks]
    bot = BotPlayer(simulation, in_form(rival, 1.0), 1)
    while wanted[-1] not in shown(simulation.log) and simulation.round_state.tick < ticks(15):
        simulation.step(bot.command())
    assert [each for each in shown(simulation.log) if each in wanted] == wanted


def test_beating_a_rival_and_opening_a_tier_add_to_the_collection(pack):
    content, profile = load([pack(TOURING)]).content, Profile(pytest.fail)
    before = combos_to_win(content, profile.journal)
    assert (before["popcorn"], before["meltdown"]) == ("Beat Zed at A to win it.", "Reach “Two” in Tour to win it.")
    next(play_through(profile, content, "tour", content.bots["pro"]))
    assert before.keys() - combos_to_win(content, profile.journal).keys() == {"popcorn", "meltdown"}
    assert profile.journal.placings[0].ahead_of == ("Zed",)


def test_a_released_journal_keeps_its_stars_medals_and_cups_and_its_win_is_worth_a_combo(tmp_path):
    journal = journal_from("career-2/journal.jsonl", tmp_path)
    won, key = Achievements(journal), f"{ROAD}/first-night"
    assert (won.stars_in(ROAD, CAREER, "club"), won.medals[key], won.places) == (8, 3, {key: 1})
    released = (15, 16, 17, 18, 20)  # Raising one would take away a tier that a player has cleared.
    assert all(each.to_clear <= stars for each, stars in zip(CAREER.tiers.values(), released, strict=True))
    assert {"pancake-day", "postcards"} & combos_to_win(CONTENT, journal).keys() == {"postcards"}


def test_second_place_wins_the_combo_only_if_the_rival_was_behind(tmp_path):
    journal = journal_from("journal-3.jsonl", tmp_path)
    assert "postcards" not in combos_to_win(CONTENT, journal)
    journal.add(replace(journal.placings[0], event=f"{ROAD}/hop-night"))
    assert "puddle-jumper" in combos_to_win(CONTENT, journal)


def test_a_rival_hands_their_combo_over_only_once():
    journal, rival, key, said = Profile(pytest.fail).journal, CONTENT.rivals["rook-dallowby"], f"{ROAD}/town-open", []
    for number in range(3):
        journal.add(Placing(date="", event=key, contest=str(number), title="", place=1, of=2))
        said.append(line_of(CONTENT, journal, key, rival, "losing"))
    assert said == [rival.says.losing[at] for at in (0, 1, 1)]
    assert line_of(CONTENT, journal, key, rival, "before") == rival.says.before[1]


def test_every_goal_that_asks_for_a_trick_has_a_way_from_what_the_player_has_by_then():
    for name, event in CAREER.events.items():
        held = {key: it for key, it in collection_at(CONTENT, CAREER, name).items() if it.division == event.division}
        for need in (need for goal in event.goals for need in trick_needs(CONTENT.goals[goal])):
            assert lead_for(CONTENT, need, event.division, held, ()), (name, need)


def test_the_way_to_a_trick_is_the_kit_then_the_collection_and_then_the_trick_alone():
    need, combos = Target(element="eli-hop"), {name: CONTENT.combos[name] for name in ("short-fuse", "stepping-stones")}
    assert lead_for(CONTENT, need, "1A", combos, ["stepping-stones"]).name == "stepping-stones"
    assert lead_for(CONTENT, need, "1A", combos, []).name == "short-fuse"
    alone = lead_for(CONTENT, need, "1A", {}, [])
    assert (alone.name, alone.combo.elements) == ("", ("eli-hop",))


def test_gold_needs_a_kit_that_is_more_than_the_first_in_another_order(pack):
    content, profile, medals = load([pack(TOUR)]).content, Profile(pytest.fail), []
    easy = tuple(Medal("club", score) for score in (1, 2, 3))
    event = replace(content.careers["tour"].events["a"], field=(), medals=easy, own_gold=True)
    for combo in ("knitting-circle", "popcorn"):
        profile.combos.put(content, "1A", 0, combo)
        run = ContestRun(profile, content, enter_event(content, "tour/a", event, {"You": "1"}))
        medals.append(run.hand_in(played_by(run.begin_turn(), content.bots["pro"])).medals)
    assert medals == [2, 3]


def test_a_packs_routine_is_not_the_players_own_work_until_it_is_changed():
    profile, setup = Profile(pytest.fail), last_round(CONTENT, CAREER.events["town-open"])
    profile.combos.put(CONTENT, "1A", 0, "popcorn")
    profile.asked_routine = plan = CONTENT.routines["kite-day-pro"]
    assert not is_own_work(profile, CONTENT, setup)
    profile.asked_routine = replace(plan, steps=plan.steps[:-1])
    assert is_own_work(profile, CONTENT, setup)


def test_form_is_searched_for_a_run_near_the_mark_and_under_the_ceiling():
    form, score = form_for(CONTENT, replace(CAREER.events["first-night"], form={}), "pro", 25.0, 0.15, 30.0)
    assert (form < 0, 15 < score <= 30) == (True, True)


@pytest.mark.parametrize(
    ("file", "old", "new", "key"),
    [
        ("rivals/zed.toml", "popcorn", "popcorns", "signature"),
        ("careers/tour.toml", 'rival = "zed"', 'rival = "nobody"', "events.a.rival"),
        ("careers/tour.toml", "{ zed", "{ zod", "events.a.form.zod"),
        ("careers/tour.toml", "meltdown", "melt", "tiers.two.brings"),
    ],
)
def test_a_fault_names_its_key(pack, file, old, new, key):
    [faults] = load([pack(TOURING | {file: TOURING[file].replace(old, new)})]).left_out.values()
    assert [fault.key for fault in faults] == [key]
