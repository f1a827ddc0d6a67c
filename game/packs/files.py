"""This module reads the text of a pack's files from a folder or a zip. A zip is read in place, never extracted."""

import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from game.packs.faults import BrokenPack, Fault
from game.storage.text import text_of

MANIFEST = "pack.toml"
MOST_FILES = 2_000
MOST_FILE_BYTES = 256_000
MOST_PACK_BYTES = 8_000_000
MOST_ZIP_BYTES = 32_000_000
UTF_8_NAMES = 0x800  # a zip's flag


class Member(NamedTuple):
    parts: tuple[str, ...]  # These are the parts of its path, as strings, since pathlib is slow for hundreds of files.
    read: Callable[[], bytes]  # gives at most one byte more than the limit

    @property
    def name(self) -> str:
        return "/".join(self.parts)


def read_pack(path: Path) -> tuple[dict[str, str], list[Fault]]:
    """Return each TOML file's text by its name in the pack, in order of name, and the faults in single files."""
    try:
        if path.name.lower() == MANIFEST and path.is_file():
            path = path.parent
        if path.is_dir():
            return _read_members(path, _folder_members(path))
        if not path.is_file():
            raise _refusal(path, "there is no such folder or zip file")
        if path.stat().st_size > MOST_ZIP_BYTES:
            raise _refusal(path, f"the zip is larger than the limit of {MOST_ZIP_BYTES:,} bytes")
        with zipfile.ZipFile(path) as archive:
            return _read_members(path, _zip_members(path, archive))
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError) as error:
        raise _refusal(path, f"not a folder, and not a zip that can be read ({error})") from error
    except OSError as error:
        raise _refusal(path, f"cannot be read: {error.strerror or error}") from error


def _refusal(path: Path, message: str) -> BrokenPack:
    return BrokenPack([Fault(str(path), message)])


def _is_ignored(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "__pycache__")


def _read_file(path: str) -> bytes:
    with open(path, "rb") as file:  # noqa: PTH123
        return file.read(MOST_FILE_BYTES + 1)


def _folder_members(root: Path) -> Iterator[Member]:
    waiting: list[tuple[str, tuple[str, ...]]] = [(str(root), ())]
    while waiting:
        folder, above = waiting.pop()
        with os.scandir(folder) as entries:
            for entry in (entry for entry in entries if not _is_ignored(entry.name)):
                member = Member((*above, entry.name), partial(_read_file, entry.path) if entry.is_file() else bytes)
                if entry.is_symlink() and not Path(entry.path).resolve().is_relative_to(root.resolve()):
                    raise _refusal(root, f"{member.name} is a link that leaves the pack; copy the file in instead")
                if entry.is_dir(follow_symlinks=False):
                    waiting.append((entry.path, member.parts))
                yield member


def _member_name(info: zipfile.ZipInfo) -> str:
    """Return a member's name. Many zip tools write UTF-8 without saying so, which Python reads as the DOS code page."""
    with suppress(UnicodeError):
        return info.filename if info.flag_bits & UTF_8_NAMES else info.filename.encode("cp437").decode()
    return info.filename


def _zip_members(path: Path, archive: zipfile.ZipFile) -> Iterator[Member]:
    def read(info: zipfile.ZipInfo) -> bytes:
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # the others inflate without limit
            raise _refusal(path, f"{info.filename} has an unusual compression; make an ordinary zip")
        with archive.open(info) as file:
            return file.read(MOST_FILE_BYTES + 1)

    for info in archive.infolist():
        name = PurePosixPath(_member_name(info).replace("\\", "/"))  # old Windows tools write backslashes
        if name.is_absolute() or ".." in name.parts or ":" in info.filename:
            raise _refusal(path, f"{info.filename} is a path that leaves the pack")
        if name.parts and not info.is_dir() and not any(map(_is_ignored, name.parts)):
            yield Member(name.parts, partial(read, info))


def _read_members(path: Path, members: Iterator[Member]) -> tuple[dict[str, str], list[Fault]]:
    every = list(islice(members, MOST_FILES + 1))
    if len(every) > MOST_FILES:
        raise _refusal(path, f"it holds more than the limit of {MOST_FILES:,} files")
    root = _find_root(path, every)
    wanted = [member for member in every if member.parts[-1].lower().rstrip().endswith((".toml", ".toml.txt"))]
    texts: dict[str, str] = {}
    faults, total = [], 0
    for member in sorted(wanted, key=lambda member: (member.name.lower(), member.name)):
        if member.parts[: len(root)] != root:
            continue
        name, data = "/".join(member.parts[len(root) :]), member.read()
        total += len(data)
        if total > MOST_PACK_BYTES:
            raise _refusal(path, f"its files come to more than the limit of {MOST_PACK_BYTES:,} bytes")
        try:
            texts[name] = decode(data)
        except ValueError as error:
            faults.append(Fault(f"{path.as_posix()}/{name}", str(error)))
    return texts, faults


def _find_root(path: Path, members: list[Member]) -> tuple[str, ...]:
    """Return the folder that holds the manifest, since zipping a folder wraps the pack in it."""
    manifests = sorted(member.name for member in members if member.parts[-1].lower() == MANIFEST)
    if not manifests:
        if replay := next((member.name for member in members if member.name.lower().endswith(".yoyo")), None):
            raise _refusal(path, f"it holds a replay and no {MANIFEST}; take {replay} out, and open that")
        raise _refusal(path, f"it has no {MANIFEST}; `yoyo new` writes a pack to start from")
    if len(manifests) > 1:
        raise _refusal(path, f"it holds more than one pack ({manifests[0]}, {manifests[1]}); give each on its own")
    return tuple(manifests[0].split("/")[:-1])


def decode(data: bytes) -> str:
    if len(data) > MOST_FILE_BYTES:
        raise ValueError(f"the file is larger than the limit of {MOST_FILE_BYTES:,} bytes")
    try:
        return text_of(data)
    except ValueError as error:
        raise ValueError(f"{error}; save the file as UTF-8") from error
