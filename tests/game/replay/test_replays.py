import csv
import gzip
import json
import shutil
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path
from random import Random

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from components.definitions.music import OwnMusic
from components.judge import Clickers
from game.choices import Choices, complete
from game.errors import UserError
from game.packs.loading import load
from game.performer.bots.bot import BotPlayer
from game.play.profile import Profile
from game.replay import container, proofs, store
from game.replay.columns import packed, unpacked
from game.replay.container import encode, read, save, sealed
from game.replay.making import replay_of
from game.replay.model import SIMULATION_VERSION
from game.replay.playback import Playback
from game.replay.verification import verify
from game.session import Session
from game.staging import build
from systems.rendering.past import PAST_TICKS, trace_of
from tests.support import bot_replay


def session_of(content, **setup):
    setup = complete(content, Choices(**setup))
    simulation = build(content, setup)
    return Session(simulation, setup, BotPlayer(simulation, content.bots["club"], 1))


@pytest.fixture(scope="module")
def played(content):
    """Return a replay, and what the live game showed at each tick of it."""
    session, shown = session_of(content, round="wildcard", seed=4), {}
    while session.round_state.phase != "over":
        session.tick()
        shown[session.round_state.tick] = (
            session.trail[-1],
            tuple((each.plus, each.minus) for each in session.simulation.all(Clickers)),
        )
    return replay_of(session, "=cmd()", "bot"), shown


@pytest.fixture
def file(played, tmp_path):
    save(played[0], tmp_path / "round.yoyo")
    return tmp_path / "round.yoyo"


def test_a_saved_round_reads_back_whole_and_verifies(played, file, yoyo):
    assert read(file) == played[0]
    result = yoyo("verify", file)
    assert (result["verified"], result["final"], result["hash"]) == (True, played[0].header.final, played[0].body.hash)


def test_seeking_anywhere_shows_what_straight_play_showed(played):
    playback, ticks = Playback(played[0]), list(played[1])
    for tick in Random(1).sample(ticks, 400):
        (pose, clickers), scene = played[1][tick], playback.scene(tick)
        assert np.array(scene.pose.places()) == pytest.approx(np.array(pose.places()), abs=1.01e-4)
        assert (scene.pose.yoyos[0].contacts, playback.tally(tick)[0]) == (pose.yoyos[0].contacts, clickers)
        assert all(moment.tick <= tick for moment in scene.moments)


def test_the_past_of_a_scene_is_that_of_its_poses_in_a_tilted_plane_and_after_any_seek(played):
    body = played[0].body
    track = nudged(nudged(nudged(body.track, "yoyo0.tilt", 900), "yoyo0.depth", 910), "left.depth", 920)
    playback = Playback(replace(played[0], body=replace(body, track=track)))
    for row in (950, 951, 1069, 1070, 949, 0, 5, body.track.rows - 1):
        tick = playback.first + row
        poses = map(playback.pose, range(max(playback.first, tick + 1 - PAST_TICKS), tick + 1))
        np.testing.assert_allclose(playback.scene(tick).past.traces, list(map(trace_of, poses)), atol=1e-9)


def test_any_table_survives_packing_and_a_column_that_is_new_reads_as_zero():
    table = np.random.default_rng(1).integers(-(2**31), 2**31, (50, 2), dtype=np.int32)
    assert unpacked(packed(("a", "b"), table), ("b", "new", "a")).tolist() == [[b, 0, a] for a, b in table.tolist()]


def test_it_verifies_after_its_pack_is_deleted(pack, yoyo, tmp_path):
    folder = pack({"elements/mine.toml": 'extends = "trapeze"\nclicks = 7'})
    yoyo("perform", "mine", "--pack", folder, "--save", tmp_path / "mine.yoyo")
    shutil.rmtree(folder)
    assert yoyo("verify", tmp_path / "mine.yoyo")["verified"]
    assert Playback(read(tmp_path / "mine.yoyo")).log().credits[-1].worth == 7


def parsed(file):
    """Return a replay file's header and body as plain data."""
    return tuple(map(msgspec.msgpack.decode, container._unsealed(file.read_bytes())))


def write(file, header, body):
    file.write_bytes(sealed(msgspec.msgpack.encode(header), zlib.compress(msgspec.msgpack.encode(body), 1)))


def test_a_short_replay_stores_only_the_content_that_differs_from_the_base_pack(pack, yoyo, tmp_path):
    folder = pack({"elements/trapeze.toml": 'extends = "trapeze"\nclicks = 7'})
    yoyo("perform", "eli-hop", "--pack", folder, "--save", file := tmp_path / "a.yoyo")
    replay, proof = read(file), parsed(file)[1]["proof"]
    assert (replay.header.seconds >= 3, file.stat().st_size < 30_000) == (True, True)
    assert (set(proof), list(proof["elements"])) == ({"base", "checkpoints", "ids", "elements"}, ["trapeze"])
    assert list(replay.proof.content.elements.items()) == list(load([folder]).content.elements.items())


def test_rules_that_differ_only_in_the_order_of_a_table_are_stored(played, content):
    name, book = next(iter(played[0].proof.content.rules.items()))
    turned = replace(book, rounds=dict(reversed(book.rounds.items())))
    proof = replace(played[0].proof, content=replace(content, rules={name: turned}))
    assert list(proofs.restored(proofs.stored(proof)).content.rules[name].rounds) == list(turned.rounds)


def test_the_digest_of_the_base_pack_follows_values_names_and_order_but_not_prose(content):
    def digest_with(**changes):
        trapeze = replace(content.elements["trapeze"], **changes)
        return proofs.digest_of(replace(content, elements=content.elements | {"trapeze": trapeze}))

    turned = proofs.digest_of(replace(content, elements=dict(reversed(content.elements.items()))))
    assert digest_with(description="Reworded.") == proofs.base_digest()
    assert len({proofs.base_digest(), digest_with(clicks=9), digest_with(name="Swing"), turned}) == 4


def test_a_build_with_another_base_pack_shows_a_replay_but_does_not_judge_it(played, file, yoyo, monkeypatch):
    monkeypatch.setattr(container, "base_digest", lambda: "another")
    result = yoyo("verify", file, code=1)
    assert (result["status"], result["final"]) == ("other-version", played[0].header.final)
    assert "another base pack" in result["message"]
    assert read(file).body == played[0].body


def test_a_newer_games_replay_is_shown_without_what_only_that_game_knows(played, file, yoyo):
    header, body = parsed(file)
    content, event = body["content"], next(note for note in body["notes"] if "credited" in note)
    for table in (header, body, body["setup"], body["verdict"]["card"], content, *content["rules"].values()):
        table["hologram"] = 1
    del content["physics"]["kernel"]["gap_friction"], content["feel"]
    event["credited"][0].append("a new field")
    body["notes"] += [{"tick": 10**4, "at": [0, 0], **new} for new in ({"booed": 1}, {"happened": ["glowed", 4]})]
    write(file, header | {"simulation": 77}, body | {"proof": "in another form"})
    result, shown = yoyo("verify", file, code=1), Playback(read(file))
    assert (result["status"], result["final"], result["modified"]) == ("other-version", header["final"], None)
    assert f"version 77, and this is version {SIMULATION_VERSION}" in result["message"]
    assert (shown.score(), shown.moments) == (Playback(played[0]).score(), Playback(played[0]).moments)
    assert shown.scene(900) == Playback(played[0]).scene(900)


def test_a_newer_games_replay_that_cannot_be_shown_is_told_as_that(file, yoyo, tmp_path):
    header, body = parsed(file)
    write(file, header | {"simulation": 77}, body | {"yoyos": 40})
    result = yoyo("verify", file, code=1)
    assert (result["status"], result["final"]) == ("other-version", header["final"])
    assert "newer game" in yoyo("export", file, tmp_path / "a.csv", code=2)


def test_gear_and_music_that_this_version_refuses_have_stand_ins(played, file, content):
    header, body = parsed(file)
    (model,), (track,) = body["content"]["yoyos"].values(), body["content"]["music"].values()
    model["parts"], track["sections"][0]["voices"] = model["parts"][2:], ["theremin"]
    write(file, header | {"simulation": 77}, body)
    shown = Playback(read(file))
    assert (shown.gear, shown.music) == (Playback(played[0]).gear, Playback(played[0]).music)


def nudged(columns, name, row):
    table = unpacked(columns, columns.names).copy()
    table[row : row + 30, columns.names.index(name)] += 500
    return packed(columns.names, table)


def test_changed_commands_diverge_at_the_tick_where_they_were_changed(played):
    body = played[0].body
    finding = verify(replace(played[0], body=replace(body, commands=nudged(body.commands, "right.x", 1000))))
    assert finding.status == "diverged"
    assert body.first_tick + 1001 <= finding.tick <= body.first_tick + 1003


@pytest.mark.parametrize("forgery", ["the true hash as a checkpoint", "no checkpoints", "a wrong hash"])
def test_hashes_cannot_be_hidden_by_their_number(played, forgery):
    body, proof = played[0].body, played[0].proof
    checkpoints, last = {
        "the true hash as a checkpoint": ((*proof.checkpoints, body.hash), "00"),
        "no checkpoints": ((), proof.checkpoints[0]),
        "a wrong hash": (proof.checkpoints, "00"),
    }[forgery]
    forged = replace(played[0], body=replace(body, hash=last), proof=replace(proof, checkpoints=checkpoints))
    assert verify(forged).status == "diverged"


def test_the_verdict_is_the_exit_code_even_if_nobody_reads_it(played, file):
    save(replace(played[0], header=replace(played[0].header, final=59.0)), file)
    with subprocess.Popen([sys.executable, "-m", "game", "verify", file], stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert process.returncode == 1


@pytest.mark.parametrize(
    "part", ["track", "score", "events", "track column", "events of one kind", "score statistic", "score total", "gear"]
)
def test_a_changed_track_score_or_event_is_told_as_edited(played, part):
    replay, body = played[0], played[0].body
    names = tuple(name for name in body.track.names if name != "yoyo0.lean")
    factless = tuple(note for note in body.notes if not note.happened)
    inflated = replace(body.verdict, points=replace(body.verdict.points, technical=59.0))
    lighter = replace(body.content, physics=replace(body.content.physics, string_thickness_mm=0.5))
    edits = {
        "score total": lambda: replace(replay, body=replace(body, verdict=inflated)),
        "gear": lambda: replace(replay, body=replace(body, content=lighter)),
        "track": lambda: replace(replay, body=replace(body, track=nudged(body.track, "yoyo0.x", 900))),
        "score": lambda: replace(replay, header=replace(replay.header, final=59.0)),
        "events": lambda: replace(replay, body=replace(body, notes=body.notes[1:])),
        "track column": lambda: replace(replay, body=replace(body, track=packed(names, unpacked(body.track, names)))),
        "events of one kind": lambda: replace(replay, body=replace(body, notes=factless)),
        "score statistic": lambda: replace(replay, body=replace(body, verdict=replace(body.verdict, statistics=()))),
    }
    finding = verify(edits[part]())
    assert (finding.status, part.split()[0] in finding.message) == ("edited", True)


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda data: data[:-900], "damaged: it has been cut short"),
        (lambda data: data[:12], "damaged: it has been cut short"),
        (lambda data: data[:5000] + bytes([data[5000] ^ 1]) + data[5001:], "damaged: its checksum"),
        (lambda data: b"\x89PNG\r\n\x1a\n" + data[8:], "not a Yo-yo Freestyle replay"),
        (lambda data: b"", "not a Yo-yo Freestyle replay: it is empty"),
        (lambda data: data + b"\r\n", "should end 2 bytes sooner"),
        (gzip.compress, "unpack it"),
        (lambda data: data.replace(b"\r\n", b"\n"), "as text"),
        (lambda data: data.replace(b"\0", b" "), "as text"),
        (lambda data: data.decode(errors="replace").encode("utf-8-sig"), "as text"),
        (lambda data: data.decode("cp437").encode("utf-16"), "as text"),
        (lambda data: data + bytes(container.MOST_FILE_BYTES), "larger than the limit of 16,000,000 bytes"),
        (lambda data: data[:8] + b"\x03" + data[9:], "newer format"),
        (
            lambda data: sealed(b"\x80", zlib.compress(bytes(container.MOST_INFLATED_BYTES + 1), 1)),
            "inflates past the limit",
        ),
    ],
)
def test_a_bad_file_gets_one_line(file, yoyo, spoil, told):
    file.write_bytes(spoil(file.read_bytes()))
    assert told in yoyo("verify", file, code=2)


@pytest.mark.parametrize(
    ("change", "told"),
    [({"notes": [0] * 200_001}, "200,000 events"), ({"ropes": {"names": ["a"] * 201}}, "200 columns in its ropes")],
)
def test_too_many_events_or_columns_are_refused_by_their_limit(file, yoyo, change, told):
    header, body = parsed(file)
    write(file, header, body | change)
    assert f"more than the limit of {told}" in yoyo("verify", file, code=2)


def test_a_zipped_replay_is_named_as_that_when_it_is_taken_for_a_replay_or_a_pack(file, yoyo):
    with zipfile.ZipFile(zipped := file.with_suffix(".zip"), "w") as archive:
        archive.write(file, file.name)
    assert "unpack it" in yoyo("verify", zipped, code=2)
    assert "take round.yoyo out" in yoyo("list", "packs", "--pack", zipped, code=2)


def test_the_list_has_a_replay_named_in_capitals_and_not_the_file_that_macos_puts_beside_it(played, file):
    store.folder().mkdir(parents=True)
    file.rename(store.folder() / "ROUND.YOYO")
    (store.folder() / "._round.yoyo").write_bytes(b"\0\5\x16\7")
    assert [(each.path.name, each.header) for each in store.listing()] == [("ROUND.YOYO", played[0].header)]


def test_content_inside_a_replay_is_validated_like_a_pack(played, file, yoyo):
    replay, content = played[0], played[0].proof.content
    hollow = replace(content.yoyos["abyss"], parts=content.yoyos["abyss"].parts[2:])
    file.write_bytes(
        encode(
            replace(
                replay, proof=replace(replay.proof, content=replace(content, yoyos={**content.yoyos, "abyss": hollow}))
            )
        )
    )
    assert "yoyos/abyss: parts: they weigh" in yoyo("verify", file, code=2)


@pytest.mark.parametrize(("version", "status"), [(SIMULATION_VERSION, "verified"), (77, "other-version")])
def test_a_mangled_replay_with_a_good_checksum_is_refused_or_plays_and_is_checked(content, tmp_path, version, status):
    session, chance, outcomes = session_of(content), Random(3), set()
    for _ in range(300):
        session.tick()
    save(replay_of(session, "a", "bot"), tmp_path / "whole.yoyo")
    for _ in range(80):
        header, tree = parsed(tmp_path / "whole.yoyo")
        node = tree
        while True:
            key = chance.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (isinstance(node[key], dict | list) and node[key] and chance.random() < 0.9):
                break
            node = node[key]
        node[key] = chance.choice([0, 1, -1, 3, 2**62, 0.5, 1e300, float("nan"), "", "x", None, [], {}, bytes(8)])
        write(tmp_path / "a.yoyo", header | {"simulation": version}, tree)
        try:
            mangled = read(tmp_path / "a.yoyo")
        except UserError:
            outcomes.add("refused")
            continue
        playback = Playback(mangled)
        playback.scene(playback.last)
        outcomes.add(verify(mangled).status)
    assert {"refused", status} <= outcomes


def test_text_from_a_replay_stays_text_in_its_csv(pack, yoyo, tmp_path):
    folder = pack({"elements/mine.toml": 'extends = "trapeze"\nname = "=HYPERLINK(1), \\"x\\""'})
    yoyo("perform", "mine", "--pack", folder, "--save", tmp_path / "a.yoyo")
    yoyo("export", tmp_path / "a.yoyo", tmp_path / "a.csv", "--from", 0.5, "--to", 2)
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text(encoding="utf-8").splitlines()))
    assert (len(rows), rows[0]["time"], rows[-1]["path"]) == (181, "0.5000", "Y+ F+")
    assert [row["landed"] for row in rows if row["landed"]][-1] == '\'=HYPERLINK(1), "x"'


@pytest.mark.parametrize(("mark", "retry"), [(2, 20), (116, 122), (122, 124)])
def test_practice_keeps_the_last_minute_and_verifies_even_after_a_retry(content, mark, retry):
    """The first case abandons lacings that the retry never makes. The second goes back past a trim of the track."""
    session = session_of(content)
    for _ in range(mark * 120):
        session.tick()
    bookmark = session.bookmark()
    for _ in range((retry - mark) * 120):
        session.tick()
    session.go_back_to(bookmark)
    session.performer = BotPlayer(session.simulation, content.bots["pro"], 2)
    for _ in range(10 * 120):
        session.tick()
    replay = replay_of(session, "a", "guided")
    assert (replay.header.seconds, verify(replay).status) == (min(60, mark + 10), "verified")


def test_replays_verified_in_turn_match_a_new_process(file):
    first, second = read(file), bot_replay()
    printed = subprocess.run([sys.executable, "-m", "game", "verify", file, "--json"], capture_output=True)
    hashes = [verify(replay).hash for replay in (first, second, first)]
    assert hashes[0] == hashes[2] == json.loads(printed.stdout)["hash"]


def test_the_path_of_the_players_music_does_not_give_away_their_home(content):
    own = OwnMusic(file=str(Path.home() / "music" / "a.ogg"), bpm=120, first_beat=0)
    assert replay_of(session_of(content, own_music=own), "a", "guided").body.setup.own_music.file == "~/music/a.ogg"


def test_only_old_unkept_replays_of_our_own_are_pruned(played, monkeypatch):
    monkeypatch.setattr(store, "MOST_UNKEPT", 2)

    def shelved(day, **how):
        return Profile(pytest.fail).save_replay(
            replace(played[0], header=replace(played[0].header, date=f"2026-01-0{day}T00:00:00")), **how
        )

    kept, spared, old = shelved(1, keep=True), shelved(2), shelved(3)
    renamed = shutil.copy(old, old.with_name("0-mine.yoyo"))
    newest = [shelved(day, spare={spared.name}) for day in (4, 5)]
    assert {item.path for item in store.listing()} == {kept, spared, renamed, *newest}


def test_a_captured_passage_becomes_an_element_that_lands(yoyo, tmp_path):
    yoyo("perform", "eli-hop", "--save", tmp_path / "hop.yoyo")
    trapeze, hop = (credit.landing.tick / 120 for credit in Playback(read(tmp_path / "hop.yoyo")).log().credits[1:])
    words = [
        "capture",
        tmp_path / "hop.yoyo",
        "--from",
        trapeze + 0.3,
        "--to",
        hop + 0.5,
        "--into",
        tmp_path / "new",
        "--id",
        "my-hop",
    ]
    assert yoyo(*words, "--seconds", 25)["landed"] >= 16
    assert "my-hop" in yoyo("perform", "my-hop", "--pack", tmp_path / "new")["recognised"]
    assert "already" in yoyo(*words, code=2)
