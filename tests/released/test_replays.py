"""Every released replay is shown as its release showed it, however the game changes."""

import csv
import json
import shutil
import zlib
from functools import cache
from hashlib import sha256

import msgspec
import pytest

from game.contest.closing import _rescore
from game.play.against_ghost import against_ghost
from game.play.practice import PracticeRun
from game.play.profile import Profile
from game.replay import container
from game.replay.container import PREAMBLE, read, read_header
from game.replay.exporting.telemetry import telemetry
from game.replay.model import SIMULATION_VERSION, VERIFIED_BY
from game.replay.playback import Playback
from game.replay.store import find
from game.replay.verification import verify
from game.routines.files import read_routine
from game.scoring import scores
from game.scoring.report import score_fields
from game.storage.saver import Saver
from tests.support import SAMPLES

REPLAYS = sorted(path.relative_to(SAMPLES).as_posix() for path in SAMPLES.rglob("*.yoyo"))
SHOWN = {name: each for path in SAMPLES.glob("shown-*.json") for name, each in json.loads(path.read_bytes()).items()}
COMMITS = {1: ("b828ab0", "96b97e7"), 2: ("96b97e7",)}


@cache
def opened(name):
    return Playback(read(SAMPLES / name))


def figures_of(playback, columns):
    """The export may have gained columns since the release, so only those that it had are compared."""
    rows = list(csv.reader(telemetry(playback, playback.first, playback.last).decode().splitlines()))
    places = [rows[0].index(name) for name in columns]
    digest = sha256(json.dumps([[row[place] for place in places] for row in rows]).encode()).hexdigest()
    score = playback.score()
    return {"columns": columns, "rows": len(rows) - 1, "sha256": digest, "score": score and score_fields(score)}


@pytest.mark.parametrize("name", REPLAYS)
def test_it_plays_scrubs_and_exports_its_released_track_and_score(name):
    playback = opened(name)
    assert figures_of(playback, SHOWN[name]["columns"]) == SHOWN[name]
    for tick in (playback.last, playback.first, (playback.first + playback.last) // 2):
        assert playback.scene(tick).pose == playback.pose(tick)
        assert bool(playback.board(tick).tallies) <= bool(playback.round and playback.round.counts())


@pytest.mark.parametrize("name", REPLAYS)
def test_only_its_own_version_verifies_it(name):
    """If this fails on a sample of the present version, the engine or the base pack has changed since the release.

    Raise SIMULATION_VERSION, and name that release in VERIFIED_BY.
    """
    replay = opened(name).replay
    finding, version = verify(replay), replay.header.simulation
    status = "verified" if version == SIMULATION_VERSION else "other-version"
    assert (finding.status, finding.final, finding.hash) == (status, replay.header.final, replay.body.hash)
    assert all(commit in finding.message for commit in COMMITS.get(version, ()))


def test_each_earlier_version_has_samples_and_a_release_that_verifies_it():
    versions = {read_header(SAMPLES / name).simulation for name in REPLAYS}
    assert versions - {SIMULATION_VERSION} == set(VERIFIED_BY) == set(range(1, SIMULATION_VERSION))


@pytest.mark.parametrize("name", [name for name in REPLAYS if "/" not in name or name.startswith("home-1")])
def test_it_is_a_ghost_in_its_own_round_with_todays_physics(name, content):
    playback = opened(name)
    run = against_ghost(Profile(pytest.fail), playback)
    run.advance(0.1)
    state = run.session.round_state
    assert (state.round and state.round.seconds) == (playback.round and playback.round.seconds)
    assert (state.content.physics, run.session.simulation.music) == (content.physics, playback.music)
    assert run.ghost is playback


def changed(name, tmp_path, change):
    """Open a copy of a sample, in its own format, whose body has been given to `change`."""
    data = (SAMPLES / name).read_bytes()
    header, body = container._unsealed(data)
    change(body := msgspec.msgpack.decode(body))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(container, "FORMAT", PREAMBLE.unpack_from(data)[1])
        (tmp_path / "a.yoyo").write_bytes(container.sealed(header, zlib.compress(msgspec.msgpack.encode(body), 1)))
    return Playback(read(tmp_path / "a.yoyo"))


def test_it_opens_whole_when_this_game_has_no_use_for_its_keys_and_events(tmp_path):
    """A file with keys that the game lacks is what a sample becomes when a later release deletes them."""

    def add_retired_key(node):
        if isinstance(node, dict) and ("name" in node or "gravity" in node or "until" in node):
            node["retired"] = 1
        for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
            add_retired_key(child)

    def age(body):
        add_retired_key(body["content"])
        body["content"]["rules"]["hop-pot"]["rounds"][body["setup"]["round"]]["physics"] = {"retired": 1.0}
        body["notes"].insert(0, {"tick": -1, "at": [0, 0], "happened": ["retired", 4, 0.0, 0]})

    old, aged = opened("mode-2.yoyo"), changed("mode-2.yoyo", tmp_path, age)
    assert figures_of(aged, SHOWN["mode-2.yoyo"]["columns"]) == SHOWN["mode-2.yoyo"]
    assert (aged.moments, aged.board(old.last), aged.gear) == (old.moments, old.board(old.last), old.gear)


def test_a_new_scoring_rule_does_not_change_its_score(monkeypatch):
    monkeypatch.setattr(scores, "mean", lambda values, trim_from=0: max(values, default=0.0))
    assert score_fields(Playback(read(SAMPLES / "pro-prelim-2.yoyo")).score()) == SHOWN["pro-prelim-2.yoyo"]["score"]


def test_one_whose_rules_cannot_be_played_today_is_a_ghost_in_practice(tmp_path):
    def retire_a_statistic(body):
        for category in body["content"]["rules"]["iyyf-2026"]["categories"].values():
            category["statistic"] = "retired"

    run = against_ghost(Profile(pytest.fail), changed("pro-prelim-2.yoyo", tmp_path, retire_a_statistic))
    assert isinstance(run, PracticeRun)


def test_a_routine_is_made_from_it(yoyo, tmp_path):
    yoyo("compose", "--replay", SAMPLES / "flop-1.yoyo", "--out", tmp_path / "a.toml")
    assert {"trapeze", "eli-hop"} <= {step.element for step in read_routine(tmp_path / "a.toml").steps}


def test_closing_a_round_leaves_an_older_versions_replay_as_it_was(home):
    shutil.copytree(SAMPLES / "home-1", home)
    file = min((home / "replays").iterdir())
    before = file.read_bytes()
    _rescore(file.name, [opened("open-field-1.yoyo").score().card], Saver(pytest.fail))
    assert find(file.name).read_bytes() == before
