"""This module turns the bytes of a user's file into text, and parses JSON that a person may have edited."""

import codecs
import re
from typing import Any

import rapidjson
import webencodings


def text_of(data: bytes, encoding: str = "utf-8") -> str:
    """Decode by the byte-order mark if there is one, and otherwise by `encoding`. Lines come back ending in \\n.

    Nothing is guessed. Raises ValueError, which names the first bad line, and LookupError for an unknown encoding.
    """
    "".encode(encoding)  # this raises LookupError for codecs that are not text encodings, such as hex
    try:
        text, _ = webencodings.decode(data, webencodings.Encoding(encoding, codecs.lookup(encoding)), errors="strict")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(f"line {line} is not {error.encoding.upper()} text") from error
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(f"line {line} is not {encoding.upper()} text")
    return _with_plain_line_ends(text)


def damaged_text_of(data: bytes) -> tuple[str, str]:
    """Decode a log, in which one bad byte must not hide the other lines. Return the text and its encoding's name."""
    text, encoding = webencodings.decode(data, webencodings.UTF8, errors="replace")
    return _with_plain_line_ends(text), encoding.name


def _with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def edited_json(text: str) -> Any:
    """Parse JSON that may have comments, or a comma after the last item. Raise ValueError, naming the bad line."""
    try:
        return rapidjson.loads(text, parse_mode=rapidjson.PM_TRAILING_COMMAS | rapidjson.PM_COMMENTS, allow_nan=False)
    except rapidjson.JSONDecodeError as error:
        if (found := re.fullmatch(r"Parse error at offset (\d+): (.*?)\.?", str(error))) is None:
            raise
        line = 1 + text.encode().count(b"\n", 0, int(found[1]))
        raise ValueError(f"line {line} is not valid JSON: {found[2]}") from error
