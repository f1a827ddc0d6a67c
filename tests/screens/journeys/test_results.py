"""Results under unusual rules, of a large field and with no replay; and replays that take work to open."""

import time
from itertools import combinations

import pytest
from msgspec.structs import replace

from game.choices import Choices, complete
from game.contest.progress import PlayedRound, enter
from game.packs.loading import load
from game.play.performance import Performance
from game.replay.container import read
from game.replay.playback import Playback
from game.replay.resuming import resuming_as_practice
from game.replay.trust import modified
from game.scoring.scores import Card
from tests.screens.players import screen_name, texts_on
from tests.support import SAMPLES, bot_replay

ROUNDS = {
    "nothing scores": 'technical = 0\nends.t = { element = "trapeze" }',
    "nothing is counted": "technical = 0",
    "only marks": 'technical = 0\nevaluation = 100\ncategories = ["EXE"]',
    "only a requirement": 'technical = 0\nrequired.t = { element = "trapeze", points = 0 }',
    "a ladder that is all skipped": 'technical = 0\nladder = { misses = 1, rungs = [{ name = "A" }] }',
}


@pytest.mark.parametrize("kind", ROUNDS)
def test_a_round_with_unusual_rules_shows_its_marks_and_its_sheet(app, pack, kind):
    from game.screens.ceremony.marks import MarksCeremony
    from game.screens.stage.sheet import Sheet

    text = f'extends = "iyyf-2026"\n[rounds.a]\nname = "A"\nseconds = 5\n{ROUNDS[kind]}'
    content = load([pack({"rules/m.toml": text})]).content
    idle = Performance(app.profile, content, complete(content, Choices(rules="m", round="a")), "guided")
    idle.give_up()
    result, session = idle.finish(), idle.session
    app.push(marks := MarksCeremony(app, idle, result))
    marks.age = marks.lasts
    assert marks.title in texts_on(app)
    rules, round_, log = session.round_state.rules, session.round_state.round, session.simulation.log
    app.push(Sheet(app, rules, round_, log, result.score, "", [("Done", app.pop)], is_own=True))
    assert "A score sheet" in texts_on(app)


@pytest.mark.parametrize("sample", ["club-wildcard-1", "ladder-2", "pro-prelim-2"])
def test_a_sheet_whose_replay_is_gone_counts_nothing(app, sample):
    from game.screens.stage.sheet import Sheet

    played = Playback(read(SAMPLES / f"{sample}.yoyo"))
    for routine in (played.log(), None):
        app.push(Sheet(app, played.rules, played.round, routine, played.score(), "", [("Done", app.pop)]))
        counts = [text for text in texts_on(app) if text.endswith(("landed", "landed.", " passed", "before misses"))]
        assert bool(counts) == (routine is not None)


@pytest.fixture
def crowd(app):
    """A contest of forty rivals and the player, after its first round."""
    contest = enter(app.content, complete(app.content, Choices()), styles_meet=False)
    first = contest.field[0]
    field = tuple(replace(first, style=replace(first.style, name=f"Rival number {n}")) for n in range(40))
    names = [*(each.style.name for each in field), *contest.people]
    cards = tuple(Card(player=name, clicks={"1": (10 + 7 * n % 41, 0)}) for n, name in enumerate(names))
    return replace(contest, field=field, played=(PlayedRound(cards),))


def test_every_result_of_a_large_field_is_on_a_page_of_the_table(keys, crowd):
    from game.screens.contests.hall import ABOUT_ROWS, ContestScreen

    keys.app.push(hall := ContestScreen(keys.app, crowd))
    assert any("You" in each.label for each in hall.widgets())
    rows = []
    for _ in range(4):
        rows += [each for each in hall.widgets() if each.hint == ABOUT_ROWS]
        next(each for each in hall.widgets() if each.label == "Page").press()
    assert len({each.label for each in rows}) == len(rows) == 41
    assert min(each.rect.height for each in rows) >= 40


def test_the_standings_of_a_large_field_are_large_enough_to_read(app, crowd):
    from game.screens.ceremony.standings import Standings
    from game.screens.contests.hall import ContestScreen

    scores = ContestScreen(app, crowd).results()
    app.push(standings := Standings(app, "Standings", scores, ["You"], 10))
    standings.age = standings.lasts
    sizes, slots = texts_on(app), [standings._slot(place) for place in range(41)]
    assert min(sizes[each.card.player] for each in scores) >= 16
    assert all(standings.page.contains(slot.right, slot.bottom) for slot in slots)
    assert not any(one.contains(other.centre_x, other.centre_y) for one, other in combinations(slots, 2))


def test_a_modded_replay_opens_before_it_has_been_played_again(keys, yoyo, pack, tmp_path, monkeypatch):
    from game.screens.viewer.viewer import Viewer

    mod = pack({"elements/eli-hop.toml": 'extends = "eli-hop"\npattern = [{ at = "trapeze" }, { at = "F+++" }]'})
    yoyo("perform", "eli-hop", "--pack", mod, "--save", tmp_path / "a.yoyo")
    replay = read(tmp_path / "a.yoyo")
    expected = modified(replay)
    monkeypatch.setattr("game.replay.trust.played_again", None)  # So only another process can find them.
    keys.app.push(viewer := Viewer(keys.app, replay))
    assert "Checking for mods… 0%" in texts_on(keys.app)
    keys.until(lambda: time.sleep(0.02) or viewer.mods.share is None, 60)
    assert viewer.mods.entries == expected == ["elements/eli-hop"]


def test_taking_over_in_slices_arrives_where_the_replay_was(keys, monkeypatch):
    from game.screens.viewer import taking_over

    replay, clock = bot_replay(), iter(range(10**6))
    monkeypatch.setattr(taking_over, "perf_counter", lambda: next(clock) * 0.01)
    keys.app.push(screen := taking_over.TakingOver(keys.app, replay, 1000))
    keys.frames()
    assert 0 < screen.resuming.share < 0.2
    keys.until(lambda: screen_name(keys.app) == "Practice")
    at_once = resuming_as_practice(replay, 1000)
    at_once.advance(10**6)
    assert keys.app.screen.session.simulation.fingerprint() == at_once.session.simulation.fingerprint()
    assert keys.pilot.yoyo.position.x == pytest.approx(Playback(replay).pose(1000).yoyos[0].position.x, abs=0.002)


def test_a_film_has_its_index_before_its_pictures(offscreen, yoyo, tmp_path):
    yoyo("export", SAMPLES / "flop-1.yoyo", tmp_path / "a.mp4", "--size", "96x64", "--from", 0, "--to", 0.2)
    data = (tmp_path / "a.mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")
