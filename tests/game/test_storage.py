import errno
import os
import signal
import subprocess
import sys

import pytest
from msgspec.structs import replace

from game.storage.records import Best, Records, with_result
from game.storage.saves import SaveFile
from game.storage.settings import Settings


def opened(home, kind=Settings):
    notices = []
    return SaveFile(home / "saved.json", kind, notices.append), notices


def louder(settings):
    return replace(settings, music_volume=1.0)


def test_nothing_is_written_unless_something_changed(home):
    opened(home)[0].change(lambda settings: settings)
    assert not home.exists()


@pytest.mark.parametrize("step", ["tempfile.mkstemp", "os.fsync", "pathlib.Path.replace"])
@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_full_or_read_only_disk_loses_nothing_and_the_player_is_told(home, monkeypatch, step, code):
    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    file, notices = opened(home)
    file.change(louder)
    with monkeypatch.context() as patch:
        patch.setattr(step, fail)
        file.change(lambda settings: replace(settings, rumble=False))
    assert os.strerror(code) in notices[0]
    assert (opened(home)[0].value, file.value.rumble) == (louder(Settings()), False)
    file.change(lambda settings: replace(settings, invert_y=True))
    assert not opened(home)[0].value.rumble


def test_a_kill_in_the_middle_of_a_save_leaves_the_old_file(home):
    opened(home)[0].change(louder)
    script = (
        "import os, sys, pathlib; from game.storage.files import *; os.fsync = lambda _: os.kill(os.getpid(), 9); "
        "write_atomically(pathlib.Path(sys.argv[1]), b'{')"
    )
    assert subprocess.call([sys.executable, "-c", script, home / "saved.json"]) == -signal.SIGKILL
    assert opened(home)[0].value.music_volume == 1


@pytest.mark.parametrize(
    "damage",
    [b"", b'{"format": 1, "dead_z', b'{"dead_zone": 9}', b"[" * 100_000, b"\xff\xfe"],
    ids=lambda d: repr(d[:12]),
)
def test_a_damaged_file_is_set_aside_and_never_overwritten(home, damage):
    home.mkdir()
    for number in (1, 2):
        (home / "saved.json").write_bytes(damage)
        file, notices = opened(home)
        file.change(louder)
        assert f"damaged-{number}" in notices[0]
    assert [path.read_bytes() for path in sorted(home.glob("*damaged*"))] == [damage, damage]


def test_a_newer_file_is_left_alone(home):
    home.mkdir()
    (home / "saved.json").write_text('{"format": 99, "future": 1}')
    file, notices = opened(home)
    file.change(louder)
    assert ((home / "saved.json").read_text(), "newer" in notices[0]) == ('{"format": 99, "future": 1}', True)


def test_two_copies_of_the_game_keep_each_others_best_scores(home):
    one, other = opened(home, Records)[0], opened(home, Records)[0]
    for file, key, final in ((one, "a", 50), (other, "b", 20), (other, "a", 30)):
        file.change(lambda records, key=key, final=final: with_result(records, key, Best(final, 1, "")))
    assert {key: best.final for key, best in opened(home, Records)[0].value.best.items()} == {"a": 50, "b": 20}


@pytest.mark.parametrize(
    ("saved", "is_damaged"),
    [
        ('{"rumble": false, "bindings": {"a": ",}"}}'.encode("utf-16"), False),
        (b'{"rumble": false, "bindings": {"a": ",}",\r\n},\r\n}', False),
        (b'{"rumble": false, "rumbel": 1, "dead_zone": 9, "bindings": {"a": ",}", "b": 5}}', True),
    ],
)
def test_what_can_be_read_of_an_edited_file_is_kept(home, saved, is_damaged):
    home.mkdir()
    (home / "saved.json").write_bytes(saved)
    (file, notices), (again, later) = opened(home), opened(home)
    assert file.value == again.value == Settings(rumble=False, bindings={"a": ",}"})
    assert (len(notices), later, [path.read_bytes() for path in home.glob("*damaged*")]) == (
        is_damaged,
        [],
        [saved] * is_damaged,
    )


def test_a_save_that_is_refused_for_a_moment_is_tried_again(home, monkeypatch):
    refusals, usual = [PermissionError(errno.EACCES, "in use")] * 2, os.replace

    def replace_(*paths):
        if refusals:
            raise refusals.pop()
        usual(*paths)

    monkeypatch.setattr(os, "replace", replace_)
    file, notices = opened(home)
    file.change(louder)
    assert (notices, refusals, opened(home)[0].value.music_volume) == ([], [], 1)
