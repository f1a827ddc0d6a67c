"""This module reads and writes routine files. A pack's are read-only; the player's are in their home folder."""

import os
from contextlib import suppress
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import to_builtins
from msgspec.structs import replace

from components.definitions.content import MOST_ENTRIES, Content
from components.definitions.routines import ROUTINE_FORMAT, RoutinePlan, RoutineStep
from game.errors import UserError, suggestion
from game.packs.checks.schema import convert
from game.packs.files import MOST_FILE_BYTES, decode
from game.packs.pack import hyphenated, parse
from game.packs.survivors import with_survivors
from game.packs.toml_writing import revised, step_array, toml_text
from game.storage.files import contents, home, is_reserved, unused
from game.storage.old_forms import song_path
from game.storage.paths import escaped, is_absolute, name_of, path_of, with_slashes

LONGEST_ID = 50  # characters, which leaves room to add a number


class Kept(NamedTuple):
    """A Kept is one entry in the list of routines."""

    plan: RoutinePlan | None  # None if its file has a fault
    file: Path | None = None  # None for a pack's
    fault: str = ""


def folder() -> Path:
    return home() / "routines"


def _text_of(file: Path) -> str:
    try:
        with file.open("rb") as stream:
            return decode(stream.read(MOST_FILE_BYTES + 1))
    except OSError as error:
        raise UserError(f"{file} cannot be read: {error.strerror or error}") from error
    except ValueError as error:
        raise UserError(f"{file}: {error}") from error


def read_routine(file: Path) -> RoutinePlan:
    document = parse(str(file), _text_of(file))
    written_for = document.data.get("format")
    if isinstance(written_for, int) and written_for > ROUTINE_FORMAT:
        formats = f"is in format {written_for} and this game reads up to {ROUTINE_FORMAT}"
        raise UserError(f"{file} {formats}; update the game")
    plan, complaints = convert(upgrade(document.data), RoutinePlan)
    if plan is None:
        raise UserError(str(document.fault(complaints[0])))
    if "steps" not in document.data:  # A file of any other kind has a name too, and would pass the schema.
        raise UserError(f"{file} is not a routine: it has no steps")
    steps = tuple(replace(step, element=step.element.lower()) for step in plan.steps)
    rules, yoyo = plan.rules and plan.rules.lower(), plan.yoyo and plan.yoyo.lower()
    return replace(plan, format=ROUTINE_FORMAT, steps=steps, rules=rules, yoyo=yoyo, music=_music_from(file, plan))


def upgrade(data: dict[str, Any]) -> dict[str, Any]:
    """Convert format 1, which had another way of writing some songs' paths."""
    return data | {"music": song_path(data["music"])} if "music" in data else data


def _music_from(file: Path, plan: RoutinePlan) -> str | None:
    """Return a track's id in small letters, or a song's whole path. A relative path is from the routine's folder."""
    if plan.music is None or not (plan.song or Path(plan.music).suffix):
        return plan.music and plan.music.lower()
    with suppress(OSError, ValueError):
        song = file.parent / path_of(with_slashes(plan.music))
        beside = file.parent / song.name  # where it is if the routine and its song were moved together
        if not song.is_file() and beside.is_file():
            return name_of(beside)
        return plan.music if is_absolute(plan.music) else name_of(song)
    return plan.music


def _music_for(file: Path, plan: RoutinePlan) -> str | None:
    """Return a song's path from the routine's folder if the two are likely to be moved together, and else as it is."""
    song, here, ours = path_of(plan.music or ""), file.parent.resolve(), home().resolve()
    if song.is_relative_to(here) or (song.is_relative_to(ours) and here.is_relative_to(ours)):
        return escaped(Path(os.path.relpath(song, here)).as_posix())
    return plan.music


def bytes_in(file: Path) -> bytes | None:
    return contents(file, MOST_FILE_BYTES)


def own_files() -> dict[str, Path]:
    """Return the player's own routine files by id."""
    try:
        found = sorted(each for each in folder().iterdir() if each.suffix.lower() == ".toml" and each.name[0] != ".")
    except OSError:
        return {}
    return {each.stem.lower(): each for each in found[:MOST_ENTRIES]}


def _kept(file: Path) -> Kept:
    try:
        status = file.stat()
    except OSError as error:
        return Kept(None, file, f"{file} cannot be read: {error.strerror or error}")
    return _as_read(file, status.st_mtime_ns, status.st_size, status.st_ino)


@lru_cache(maxsize=MOST_ENTRIES)
def _as_read(file: Path, *version: int) -> Kept:
    """Read a routine once for each version of its file, since menus ask in every frame."""
    try:
        return Kept(read_routine(file), file)
    except UserError as error:
        return Kept(None, file, str(error))


def every_routine(content: Content) -> dict[str, Kept]:
    """Return the player's routines, then the packs' by song and length. The player's hide any with the same id."""
    read = {name: _kept(file) for name, file in own_files().items()}
    own = {name: each._replace(plan=with_survivors(each.plan, content.survivors)) for name, each in read.items()}
    shipped = sorted(content.routines.items(), key=lambda item: (item[1].music or "", len(item[1].steps)))
    return own | {name: Kept(plan) for name, plan in shipped if name not in own}


def find_routine(content: Content, wanted: str) -> RoutinePlan:
    """Return the routine with this id, or else the one in the file with this path."""
    own = own_files()
    if wanted.lower() in own:
        return with_survivors(read_routine(own[wanted.lower()]), content.survivors)
    if wanted.lower() in content.routines:
        return content.routines[wanted.lower()]
    if Path(wanted).suffix or Path(wanted).exists():
        return with_survivors(read_routine(Path(wanted)), content.survivors)
    raise UserError(f"there is no routine {wanted!r}; {suggestion(wanted, [*own, *content.routines])}")


def new_file(content: Content, name: str) -> Path:
    """Return a path for a new routine that is not in use, and would hide no other routine."""
    stem = hyphenated(name.lower(), LONGEST_ID) or "routine"
    taken = {*own_files(), *content.routines}
    ids = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return folder() / f"{next(each for each in ids if each not in taken and not is_reserved(each))}.toml"


def discard(file: Path) -> Path:
    """Move a routine's file into a folder from which it can be fetched back."""
    place = unused(folder() / "thrown-away" / file.name)
    try:
        place.parent.mkdir(exist_ok=True)
        return file.rename(place)
    except OSError as error:
        raise UserError(f"{file} cannot be moved: {error.strerror or error}") from error


def _fields(step: RoutineStep) -> dict[str, Any]:
    return {key: value for key, value in to_builtins(step).items() if value is not None and value is not False}


def _head(plan: RoutinePlan) -> dict[str, Any]:
    said = {key: value for key, value in to_builtins(plan).items() if value not in (None, "", {}, ())}
    return {"format": ROUTINE_FORMAT} | {key: value for key, value in said.items() if key not in ("steps", "format")}


def routine_bytes(plan: RoutinePlan, file: Path) -> bytes:
    """Return what to write to a routine's file. Only a routine may be replaced, and its author's comments are kept."""
    if (old := replaceable(file)) is None or "#" not in (text := _text_of(file)):
        return new_routine_bytes(plan, file)
    head, steps = _tables(plan, file)
    return revised(text, dict.fromkeys(_head(old)) | head | steps, above="steps").encode(errors="replace")


def new_routine_bytes(plan: RoutinePlan, file: Path) -> bytes:
    return toml_text(*_tables(plan, file)).encode(errors="replace")


def _tables(plan: RoutinePlan, file: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    return _head(replace(plan, music=_music_for(file, plan))), {"steps": step_array(map(_fields, plan.steps))}


def replaceable(file: Path) -> RoutinePlan | None:
    """Return the routine in the file, or None if there is nothing. Raise UserError if it holds something else."""
    try:
        return read_routine(file) if file.exists() and file.stat().st_size else None
    except UserError as error:
        raise UserError(f"only a routine may be replaced by a routine, and {error}") from error
