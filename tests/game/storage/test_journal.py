"""The journal is read as people edit it, and says which line it cannot read."""

import errno
from pathlib import Path

import pytest

from game.storage.journal import LONGEST_LINE, Journal, Placing
from game.storage.saver import Saver

LINE = '{"kind":"placing","format":2,"date":"d","contest":"a","title":"T","place":2,"of":3,"ahead_of":["Zoë"]}'
CUP = Placing(date="d", contest="a", title="T", place=2, of=3, ahead_of=("Zoë",))


def opened(tmp_path, text):
    notices, path = [], tmp_path / "journal.jsonl"
    path.write_bytes(text.encode())
    return Journal(path, Saver(notices.append)), notices


@pytest.mark.parametrize(
    "text",
    [f"{LINE}\r{LINE}\r", f"// mine\n{LINE} // won\n\n{LINE}", f"{LINE},\n{LINE[:-1]},}}\n"],
    ids=["CR", "comments", "commas"],
)
def test_an_edited_journal_is_read_whole_and_added_to(tmp_path, text):
    journal, notices = opened(tmp_path, text)
    journal.add(CUP)
    assert (journal.placings, notices) == ([CUP] * 3, [])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"place":2', '"place":0', "$.place"),
        ('"format":2', '"format":3', "newer version"),
        ('"T"', "T", "not valid JSON"),
        ('"T"', " " * LONGEST_LINE + '"T"', "limit of 100,000"),
    ],
    ids=["value", "format", "syntax", "length"],
)
def test_a_line_that_cannot_be_read_is_named_once_with_its_cause(tmp_path, old, new, cause):
    journal, notices = opened(tmp_path, f"{LINE}\n{LINE.replace(old, new)}\n")
    journal.add(CUP)
    assert journal.placings == [CUP] * 2
    assert [("line 2: " in each, cause in each) for each in notices] == [(True, True)]


def test_a_journal_that_another_program_had_locked_is_read_once_it_is_free(tmp_path, monkeypatch):
    def locked(_):
        raise PermissionError(errno.EACCES, "in use")

    journal, notices = opened(tmp_path, LINE)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", locked)
        assert journal.placings == journal.placings == []
    assert (journal.placings, len(notices)) == ([CUP], 1)
