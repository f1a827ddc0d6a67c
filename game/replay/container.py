"""This module reads and writes .yoyo files. A file is untrusted, so nothing in it is used before it is checked."""

import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from types import SimpleNamespace
from typing import Any, cast

import msgspec
from msgspec.structs import asdict, astuple, replace

from game.errors import UserError
from game.packs.loading import plain_content
from game.replay.inspection import events_of, inspect, inspect_counts
from game.replay.lenient import leniently
from game.replay.model import SIMULATION_VERSION, Body, Header, Replay
from game.replay.proofs import StoredProof, base_digest, restored, stored
from game.replay.scenery import with_stand_ins
from game.replay.upgrading import upgrade
from game.storage.files import write_file

MAGIC = b"\x89YOYO\r\n\x1a"
FORMAT = 2
PREAMBLE = struct.Struct("<8sHII")  # magic, format, and the lengths of the header and of the compressed body
CHECKSUM_BYTES = 32
MOST_FILE_BYTES, MOST_HEADER_BYTES, MOST_INFLATED_BYTES = 16_000_000, 4_000, 80_000_000
MOST_BYTES_BESIDE_TABLES = 8_000_000  # each of these can become an object, many times its size
ARCHIVES = (b"PK\x03\x04", b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!")  # how zip, gzip, 7-Zip and RAR files start
SAVED_AS_TEXT = "is damaged: it has been saved or sent as text; get a fresh copy"


class Packed(msgspec.Struct):
    data: bytes = b""


class Tables(msgspec.Struct):
    """This decodes just enough of a body to measure its tables, without building anything else."""

    commands: Packed | None = None
    track: Packed | None = None
    ropes: Packed | None = None


class TooNew(UserError):
    """The file is undamaged but comes from a newer game, and only its header can be understood."""

    def __init__(self, message: str, header: Header) -> None:
        super().__init__(message)
        self.header = header


def sealed(header: bytes, body: bytes) -> bytes:
    data = PREAMBLE.pack(MAGIC, FORMAT, len(header), len(body)) + header + body
    return data + sha256(data).digest()


def encode(replay: Replay) -> bytes:
    body = asdict(replay.body) | {"proof": replay.proof and stored(replay.proof)}
    return sealed(msgspec.msgpack.encode(replay.header), zlib.compress(msgspec.msgpack.encode(body)))


def save(replay: Replay, path: Path) -> Path | None:
    """Write a replay, and return where the file that it replaces was put, if there was one."""
    return write_file(path, encode(replay))


@contextmanager
def _refusing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from error
    except (msgspec.DecodeError, zlib.error, ValueError, RecursionError, OverflowError) as error:
        raise UserError(f"{path} is not a valid replay: {str(error)[:300]}") from error
    except UserError as error:
        raise UserError(f"{path} {error}") from error


def _what_it_is(data: bytes) -> str:
    """Describe a file that does not start with a replay's signature."""
    if data.startswith(ARCHIVES):
        return "is a compressed archive, not a replay; unpack it, and use the .yoyo file inside"
    if b"YOYO" in data[: 2 * len(MAGIC)].replace(b"\0", b""):  # Without its zeros, UTF-16 reads as ASCII.
        return SAVED_AS_TEXT
    return "is not a Yo-yo Freestyle replay" + ": it is empty" * (not data)


def _lengths(data: bytes) -> tuple[int, int]:
    """Check the preamble, and return the offsets at which the header and the body end."""
    if not data or not MAGIC.startswith(data[: len(MAGIC)]):
        raise UserError(_what_it_is(data))
    if len(data) < PREAMBLE.size:
        raise UserError("is damaged: it has been cut short")
    _, written_in, header_length, body_length = PREAMBLE.unpack_from(data)
    if written_in >> 8 == ord(" "):  # Notepad saves each zero byte as a space.
        raise UserError(SAVED_AS_TEXT)
    if written_in > FORMAT:
        raise UserError(f"is in a newer format ({written_in}; this game reads up to {FORMAT}); update the game")
    if header_length > MOST_HEADER_BYTES:
        raise UserError(f"is damaged: its header is longer than the limit of {MOST_HEADER_BYTES:,} bytes")
    return PREAMBLE.size + header_length, PREAMBLE.size + header_length + body_length


def read_header(path: Path) -> Header:
    with _refusing(path), path.open("rb") as file:
        data = file.read(PREAMBLE.size + MOST_HEADER_BYTES)
        header_end, body_end = _lengths(data)
        if path.stat().st_size < body_end + CHECKSUM_BYTES:
            raise UserError("is damaged: it has been cut short")
        return cast(Header, leniently(msgspec.msgpack.decode(data[PREAMBLE.size : header_end]), Header))


def read(path: Path) -> Replay:
    with _refusing(path), path.open("rb") as file:
        head, body = _unsealed(data := file.read(MOST_FILE_BYTES + 1))
        header: Header = leniently(msgspec.msgpack.decode(head), Header)
    try:
        with _refusing(path):
            replay = _decoded(header, upgrade(PREAMBLE.unpack_from(data)[1], msgspec.msgpack.decode(body)))
            inspect(replay)
    except UserError as error:
        if header.simulation > SIMULATION_VERSION:
            message = f"{path} is from a newer game (version {header.simulation}); update the game"
            raise TooNew(message, header) from error
        raise
    return replay


def _decoded(header: Header, data: dict[str, Any]) -> Replay:
    """Decode a replay of this version strictly. For any other, skip the proof and read the body leniently."""
    inspect_counts(data)
    proof = data.pop("proof", None)
    if header.simulation == SIMULATION_VERSION and isinstance(proof, dict) and proof.get("base") == base_digest():
        return Replay(header, msgspec.convert(data, Body), restored(msgspec.convert(proof, StoredProof)))
    body: Body = leniently(data, Body, SimpleNamespace(content=plain_content()))
    known = tuple(note for note in body.notes if events_of(note))
    return Replay(header, replace(body, content=with_stand_ins(body.content, body.setup), notes=known), None)


def _unsealed(data: bytes) -> tuple[bytes, bytes]:
    """Return the header and the inflated body, after checking that they are whole and within the limits."""
    header_end, body_end = _lengths(data)
    if len(data) > MOST_FILE_BYTES:
        raise UserError(f"is larger than the limit of {MOST_FILE_BYTES:,} bytes")
    if len(data) < body_end + CHECKSUM_BYTES:
        raise UserError("is damaged: it has been cut short")
    if sha256(data[:body_end]).digest() != data[body_end : body_end + CHECKSUM_BYTES]:
        raise UserError("is damaged: its checksum does not match")
    if extra := len(data) - body_end - CHECKSUM_BYTES:
        raise UserError(f"is damaged: it should end {extra:,} byte{'s' * (extra > 1)} sooner; get a fresh copy")
    body = zlib.decompressobj().decompress(data[header_end:body_end], MOST_INFLATED_BYTES + 1)
    if len(body) > MOST_INFLATED_BYTES:
        raise UserError(f"inflates past the limit of {MOST_INFLATED_BYTES:,} bytes")
    tables = astuple(msgspec.msgpack.decode(body, type=Tables))
    if len(body) - sum(len(table.data) for table in tables if table) > MOST_BYTES_BESIDE_TABLES:
        raise UserError(f"has content and events past the limit of {MOST_BYTES_BESIDE_TABLES:,} bytes")
    return data[PREAMBLE.size : header_end], body
