"""Slips on the command line, and files as other programs leave them."""

import io
import os
import shutil
import subprocess
import sys
import zipfile
from functools import partial

import av
import numpy as np
import pytest
from PIL import Image

from game.cli.main import main
from game.packs.loading import load
from game.replay.container import read
from game.replay.exporting import film
from game.strobe import Plate
from tests.support import POSIX_ONLY, ROOT, SAMPLES, built

GAME = [sys.executable, "-m", "game"]


@pytest.mark.parametrize("command", [("perform", "trapeze"), ("run", "--round", "wildcard")])
def test_only_a_replay_is_replaced_by_a_replay(yoyo, tmp_path, command):
    (tmp_path / "mine.yoyo").write_text("player,te")
    assert "is not a replay" in yoyo(*command, "--save", tmp_path / "mine.yoyo", code=2)
    assert "is a folder" in yoyo(*command, "--save", ".", code=2)
    assert (tmp_path / "mine.yoyo").read_text(encoding="utf-8") == "player,te"
    old = shutil.copy(SAMPLES / "flop-1.yoyo", tmp_path / "old")
    yoyo(*command, "--save", old)
    assert read(old).header.simulation > 1


@pytest.mark.parametrize(
    "command", [("explore", "trapeze"), ("capture", SAMPLES / "flop-1.yoyo", "--from", 3, "--to", 5, "--id", "mine")]
)
def test_a_zipped_pack_is_refused_as_a_destination_before_any_search(yoyo, tmp_path, command):
    (tmp_path / "mine.zip").touch()
    assert "is not a folder" in yoyo(*command, "--into", tmp_path / "mine.zip", code=2)


@POSIX_ONLY
def test_an_export_replaces_its_own_kind_but_neither_its_input_nor_a_sheet(yoyo, tmp_path):
    replay = shutil.copy(SAMPLES / "flop-1.yoyo", tmp_path / "replay.png")
    (tmp_path / "link.png").symlink_to(replay)
    assert "made from" in yoyo("export", replay, tmp_path / "link.png", code=2)
    assert "is not a table" in yoyo("export", replay, shutil.copy(SAMPLES / "sheet-1.csv", tmp_path), code=2)
    assert yoyo("export", replay, tmp_path / "a.csv") == yoyo("export", replay, tmp_path / "a.csv")


@POSIX_ONLY
def test_with_its_output_closed_a_command_still_gives_its_exit_code():
    assert subprocess.call([*GAME, "list", "bots"], cwd=ROOT, preexec_fn=partial(os.close, 1)) == 0


@POSIX_ONLY
def test_ctrl_c_among_rivals_is_one_line():
    script = """
import os, signal
from game.cli.commands import run
from game.cli.main import main
signal.signal(signal.SIGINT, signal.default_int_handler)
run.play_round = lambda *_, **__: os.killpg(0, signal.SIGINT) or signal.pause()
raise SystemExit(main(["run", "--round", "final", "--rivals", "8"]))
"""
    result = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, start_new_session=True)
    assert (result.returncode, result.stderr) == (130, b"yoyo: interrupted\n")


def test_a_bot_that_cannot_throw_is_blamed_and_not_its_yoyo(pack, capsys):
    folder = pack({"bots/limp.toml": 'extends = "pro"\npower = 0'})
    main(["run", "--round", "wildcard", "--bot", "limp", "--pack", str(folder)])
    assert "`power` is 0" in capsys.readouterr().err


def test_a_zip_with_a_repository_in_it_and_unflagged_decomposed_names_loads(tmp_path):
    data, name = io.BytesIO(), "cafe\u0301".encode()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("pack.toml", 'id = "a"\nformat = 1')
        archive.writestr(f"elements/{'x' * len(name)}.toml", 'extends = "trapeze"')
        for number in range(2100):
            archive.writestr(f".git/objects/{number}", "")
    (tmp_path / "a.zip").write_bytes(data.getvalue().replace(b"x" * len(name), name))
    assert "café" in load([tmp_path / "a.zip"]).content.elements


def test_a_replay_holds_only_the_rules_gear_and_music_that_it_needs(yoyo, pack, tmp_path):
    files = {
        f"{kind}/x{n}.toml": f'extends = "{like}"'
        for kind, like in (("rules", "nyyl"), ("music", "redline"), ("yoyos", "anvil"))
        for n in range(30)
    }
    words = ("run", "--rules", "hops-only", "--round", "hops", "--bot", "novice", "--yoyo", "x7")
    yoyo(*words, "--pack", pack(files), "--save", tmp_path / "a")
    held = read(tmp_path / "a").proof.content
    # The last rulebook, x9, is kept because it defines a division that these rules lack.
    assert [name for name in (*held.rules, *held.music, *held.yoyos) if name[0] == "x"] == ["x9", "x7"]
    checked = yoyo("verify", tmp_path / "a")
    assert (checked["status"], checked["modified"]) == ("verified", ["yoyos/x7"])


def test_a_film_says_what_its_colours_are_and_keeps_them():
    data = film.mp4([Image.new("RGB", (64, 64), (30, 220, 60))] * 3, (64, 64), np.zeros((4410, 2), np.float32))
    with av.open(io.BytesIO(data)) as file:
        frame, coder = next(file.decode(video=0)), file.streams.video[0].codec_context
        assert (coder.colorspace, coder.color_primaries, coder.color_trc) == (1, 1, 1)
        assert frame.to_ndarray()[0, 0] == pytest.approx(
            16 + 219 / 255 * np.dot((30, 220, 60), (0.2126, 0.7152, 0.0722)), abs=2
        )


def test_a_strobes_title_has_its_accents(content):
    def written(text):
        plate = Plate([built(content).pose()], 60)
        plate.write(text, 0.1, 20, (255, 255, 255))
        return plate.reduced().tobytes()

    assert written("e\u0301") == written("é") not in (written("è"), written("e"))
