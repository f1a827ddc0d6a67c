"""What `verify` says that it took on trust."""

import pytest
from msgspec.structs import replace

from components.definitions.music import OwnMusic
from game.choices import Choices, complete
from game.contest.rivals import play_round
from game.performer.guided import Guided
from game.performer.pilot import Pilot
from game.replay.making import against_field, replay_of
from game.replay.verification import verify
from game.scoring.scores import Card
from game.session import Session
from game.staging import build


@pytest.fixture
def modified(yoyo, pack, tmp_path):
    """Return a function that saves a replay with a pack and a command, and returns what `verify` lists as modified."""

    def made_with(files, *words):
        yoyo(*words, "--pack", pack(files), "--save", tmp_path / "a.yoyo")
        result = yoyo("verify", tmp_path / "a.yoyo")
        assert result["verified"]
        assert ("modded" in result["message"]) == bool(result["modified"])
        return result["modified"]

    return made_with


HOP, ROUND = ("perform", "eli-hop"), ("run", "--round", "wildcard")


@pytest.mark.parametrize(
    ("file", "text", "words"),
    [
        ("elements/trapeze", 'extends = "trapeze"\nclicks = 9', ("perform", "trapeze")),
        ("elements/trapeze", 'extends = "trapeze"\ncatch_window = 0.9', HOP),
        ("elements/twin", 'extends = "eli-hop"', HOP),
        ("yoyos/abyss", 'extends = "abyss"\nrolling_drag = 0.0', HOP),
        ("physics", "[kernel]\nlean_bias = 0.0", HOP),
        ("feel", "early_press_seconds = 0.1", HOP),
        ("rules/iyyf-2026", 'extends = "iyyf-2026"\n[clicks]\npar_per_minute = 1', ROUND),
        ("music/bearing-glow", 'extends = "bearing-glow"\nbpm = 220', ROUND),
    ],
)
def test_an_entry_that_bears_on_the_run_is_named(modified, file, text, words):
    assert modified({f"{file}.toml": text}, *words) == [file]


def test_entries_that_the_run_did_not_use_or_that_are_only_reworded_are_not_named(modified):
    files = {
        "yoyos/spare.toml": 'extends = "abyss"\ngap_mm = 5',
        "rules/nyyl.toml": 'extends = "nyyl"\n[clicks]\nmiss = 0',
        "music/redline.toml": 'extends = "redline"\nbpm = 60',
        "bots/pro.toml": 'extends = "pro"\npower = 0.8',
        "elements/toss.toml": 'extends = "toss"\nclicks = 9',
        "elements/trapeze.toml": 'extends = "trapeze"\nname = "Trapèze"',
        "elements/far.toml": 'name = "Far"\npattern = [{ at = "open" }, { at = "G+++" }]',
        "formations/far.toml": 'extends = "trapeze"\npath = "G+++"',
    }
    assert modified(files, *HOP) == []


def test_an_element_that_was_never_named_is_listed_if_it_hid_a_miss(content):
    hop = content.elements["eli-hop"]
    forgiving = replace(hop, pattern=tuple(replace(step, commit=False) for step in hop.pattern))
    modded = replace(content, elements={**content.elements, "eli-hop": forgiving})
    setup = complete(modded, Choices())
    pilot = Pilot(build(modded, setup)).follow(["breakaway", "trapeze", "eli-hop"])
    session = Session(pilot.simulation, setup, pilot)
    for _ in range(120 * 9):
        if pilot.planner.queue == ("eli-hop",) and pilot.string.path == "Y+ F+" and session.performer is pilot:
            session.performer = Guided(pilot.simulation, pilot=pilot)  # whose player never catches
        session.tick()
    assert session.simulation.log.misses == ()
    assert verify(replay_of(session, "a", "guided")).modified == ["elements/eli-hop"]


def test_the_rivals_cards_are_reported_as_taken_on_trust(content):
    session = play_round(content, complete(content, Choices(round="wildcard")), content.bots["novice"], 0, True)
    alone = replay_of(session, "a", "bot")
    feeble = Card(player="b", clicks=dict.fromkeys(alone.body.verdict.card.clicks, (1, 0)), division="1A")
    fair, forged = verify(alone), verify(against_field(alone, [feeble]))
    assert (fair.field_on_trust, forged.field_on_trust, forged.final) == (False, True, 60)
    assert "rivals' cards" in forged.message


def test_the_beat_of_the_players_own_music_is_reported_as_taken_on_trust(content):
    own = OwnMusic(file="a.ogg", bpm=220, first_beat=0)
    setup = complete(content, Choices(round="prelim", own_music=own))
    finding = verify(replay_of(play_round(content, setup, content.bots["novice"], 0, True), "a", "bot"))
    assert (finding.modified, finding.beat_on_trust) == ([], True)
