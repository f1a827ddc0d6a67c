"""This module puts a pack into the player's folder, and brings back a pack that was replaced."""

import io
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from game.errors import UserError
from game.packs.faults import BrokenPack, Fault
from game.packs.files import MANIFEST, read_pack
from game.packs.installed.listing import installed, packs_in
from game.packs.loading import load
from game.packs.pack import Pack, open_pack
from game.packs.toml_writing import revised
from game.storage.files import REPLACED, home, is_reserved, set_aside, unused, write_file

LONGEST_STEM = 55  # Letters of an id that are kept when a number is added to it.


class Installed(NamedTuple):
    path: Path
    news: str  # What to tell the player.
    twins: Sequence[Path] = ()  # Where the packs with the same id were, when it came.


def twins_of(source: Path, extra: Sequence[Path] = ()) -> list[Path]:
    """Return the installed and `extra` packs that have the id of `source`, or none if it is among them already."""
    pack, others = _open_faultless(source), list(dict.fromkeys([*installed(), *extra]))
    return [] if _copy_of(pack, others) else [path for path in others if _id_of(path) == pack.manifest.id]


def install(source: Path, keeps_both: bool = False, extra: Sequence[Path] = ()) -> Installed:
    """Copy a pack in. One with the same id is moved aside and never deleted, unless the player `keeps_both`.

    In that case the copy is given an id that no installed or `extra` pack has, so that the two load together.
    """
    pack, others = _open_faultless(source), [*installed(), *extra]
    name = pack.manifest.name or pack.manifest.id
    if same := _copy_of(pack, others):
        return Installed(same, f"{name} is {'loaded by --pack' if same in extra else 'installed'} already.")
    stem = pack.path.stem.lstrip("._") or "pack"
    target = unused(home() / "packs" / (f"pack-{stem}.zip" if is_reserved(stem) else f"{stem}.zip"))
    twins = [path for path in installed() if _id_of(path) == pack.manifest.id]
    if keeps_both:
        taken = set(map(_id_of, others))
        new_id = next(each for number in count(2) if (each := _numbered(pack, number)) not in taken)
        write_file(target, _zipped(_with_id(_texts(source), new_id)))
        return Installed(target, f"{name} is installed beside the other, with the id {new_id}.", twins)
    if twins and (faults := _faults_in_place_of(twins, pack.path)):
        raise BrokenPack(faults)
    write_file(target, source.read_bytes() if zipfile.is_zipfile(source) else _zipped(_texts(source)))
    if not twins:
        return Installed(target, f"{name} is installed.")
    stem = twins[0].name if twins[0].is_dir() else twins[0].stem  # The name gives its place in the order of loading.
    try:
        kept = ", ".join(f"packs/{REPLACED}/{set_aside(twin).name}" for twin in twins)
        if target.stem != stem:
            target = target.rename(unused(target.with_name(f"{stem}.zip")))
    except (OSError, UserError) as error:
        with suppress(OSError):
            target.unlink()  # It is only a copy, and beside its twin neither would load.
        raise UserError(f"could not move the older {name} aside: {error}") from error
    return Installed(target, f"{name} is installed. The other is now {kept}, and Packs can bring it back.", twins)


def replaced() -> list[Path]:
    """Return the packs that have been moved aside."""
    return packs_in(home() / "packs" / REPLACED)


def bring_back(earlier: Path) -> Installed:
    """Install again a pack that was moved aside, in exchange for whichever has its id now."""
    its_id = open_pack(earlier).manifest.id
    twins = [path for path in installed() if _id_of(path) == its_id]
    try:
        kept = "".join(f" The other is now packs/{REPLACED}/{set_aside(twin).name}." for twin in twins)
        target = earlier.rename(unused(home() / "packs" / earlier.name))
    except OSError as error:
        raise UserError(f"could not bring back {earlier}: {error.strerror}") from error
    return Installed(target, f"{target.name} is back.{kept}", twins)


def turned_off_after(change: Installed, disabled: Sequence[str]) -> tuple[str, ...]:
    """Return the names of the packs that are off. The new pack is off if every earlier pack with its id was off."""
    if not change.twins:
        return tuple(disabled)
    gone = {change.path.name, *(twin.name for twin in change.twins if not twin.exists())}
    stays_off = all(twin.name in disabled for twin in change.twins)
    return (*(name for name in disabled if name not in gone), *[change.path.name] * stays_off)


def _open_faultless(source: Path) -> Pack:
    pack = open_pack(source)
    if pack.faults:
        raise BrokenPack(pack.faults)
    return pack


def _faults_in_place_of(twins: list[Path], source: Path) -> list[Fault]:
    """Return the faults that an update would have in place of its twins, so that it never displaces a working pack."""
    one_of_each_id = {_id_of(path): path for path in installed() if path not in twins}
    return load([*one_of_each_id.values(), source]).left_out.get(source, [])


def _numbered(pack: Pack, number: int | str) -> str:
    return f"{pack.manifest.id[:LONGEST_STEM]}-{number}"


def _copy_of(pack: Pack, others: Sequence[Path]) -> Path | None:
    """Return the one of `others` that has the same files, under the pack's own id or one that was made from it."""
    texts = _texts(pack.path)
    for path in others:
        its_id = _id_of(path) or ""
        if its_id == pack.manifest.id and _texts(path) == texts:
            return path
        if its_id.startswith(_numbered(pack, "")) and _texts(path) == _with_id(texts, its_id):
            return path
    return None


def _with_id(texts: dict[str, str], new_id: str) -> dict[str, str]:
    name = next(name for name in texts if name.lower() == MANIFEST)
    return texts | {name: revised(texts[name], {"id": new_id})}


def _id_of(path: Path) -> str | None:
    with suppress(BrokenPack):
        return open_pack(path).manifest.id
    return None


def _texts(path: Path) -> dict[str, str]:
    return read_pack(path)[0]


def _zipped(texts: dict[str, str]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in texts.items():
            archive.writestr(name, text)
    return data.getvalue()
