"""This module loads a list of packs into Content. The base pack is loaded in the same way as any other."""

import gc
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from components.definitions.content import KINDS, MOST_ENTRIES, SINGLES, Content
from game.packs.checks.complaints import complaints_about, own_pack_complaints
from game.packs.checks.rulebooks import in_order
from game.packs.faults import BrokenPack, Fault
from game.packs.files import read_pack
from game.packs.linking import linked
from game.packs.merging import Key, Merged, lay_over
from game.packs.pack import Pack, open_pack, pack_of
from game.packs.survivors import KINDS_THAT_NAME_ELEMENTS, mentions_merged, with_survivors

BASE = Path(str(files("content") / "base"))


class Library(NamedTuple):
    content: Content
    packs: list[Pack]  # those that loaded, in order
    left_out: dict[Path, list[Fault]]
    merged: dict[Key, Merged]


def load(paths: Sequence[Path] = ()) -> Library:
    """Load the base pack, and then each of `paths` that has no fault, after the packs that it requires."""
    texts, faults = read_pack(BASE)
    if faults:
        raise BrokenPack(faults)
    base, merged, plain = _base(tuple(texts.items()))
    loaded, left_out, waiting = [base], {}, []
    for path in dict.fromkeys(paths):
        try:
            waiting.append(open_pack(path))
        except BrokenPack as broken:
            left_out[path] = broken.faults
    clashes = dict(_clashes(waiting, base))
    left_out, waiting = left_out | clashes, [pack for pack in waiting if pack.path not in clashes]
    while waiting:
        have = {pack.manifest.id for pack in loaded}
        pack = next((pack for pack in waiting if have.issuperset(pack.manifest.requires)), waiting[0])
        waiting.remove(pack)
        faults = list(_faults_among_packs(pack, loaded, waiting))
        if not faults:
            with_pack, faults = _add(merged, pack)
        if faults:
            left_out[pack.path] = faults
        else:
            merged = with_pack
            loaded.append(pack)
    return Library(plain if len(loaded) == 1 else _playable(merged), loaded, left_out, merged)


@cache
def plain_content() -> Content:
    """Return the content of the base pack alone."""
    return load().content


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Pause the cycle collector, and then exempt every live object from it. Reference counting still frees them.

    The base pack makes no cycles and lasts as long as the process. Searching it as it grows, and again at exit,
    would take about a third of a short command's time.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        if was_enabled:
            gc.enable()


@lru_cache(maxsize=1)
@_without_garbage_collection()
def _base(texts: tuple[tuple[str, str], ...]) -> tuple[Pack, dict[Key, Merged], Content]:
    """Parse and check the base pack. This is cached, since it is most of a load and seldom changes between loads."""
    base = pack_of(BASE, dict(texts), [])
    merged, faults = _add({}, base)
    if faults:
        raise BrokenPack(faults)
    return base, merged, _playable(merged)


def _playable(merged: dict[Key, Merged]) -> Content:
    """Return the content with its elements written out and its rounds in order."""
    content = _gather(merged)
    elements = {name: linked(element, content) for name, element in content.elements.items()}
    return replace(content, elements=elements, rules={name: in_order(each) for name, each in content.rules.items()})


def _clashes(packs: list[Pack], base: Pack) -> Iterable[tuple[Path, list[Fault]]]:
    """Yield each pack whose id is not its own. Nothing says which of two is wanted, so both are left out."""
    for pack in packs:
        file, its_id = f"{pack.path}/pack.toml", pack.manifest.id
        twin = next((other for other in packs if other is not pack and other.manifest.id == its_id), None)
        if its_id == base.manifest.id:
            yield pack.path, [Fault(file, f"the game's own pack has the id {its_id!r} too; change this one", "id")]
        elif twin is not None:
            message = f"{twin.path} has the id {its_id!r} too, so neither is loaded; remove one, or turn it off"
            yield pack.path, [Fault(file, message, "id")]


def _faults_among_packs(pack: Pack, loaded: list[Pack], waiting: list[Pack]) -> Iterable[Fault]:
    have = {other.manifest.id for other in loaded}
    for required in (name for name in pack.manifest.requires if name not in have):
        if any(other.manifest.id == required for other in (pack, *waiting)):
            message = f"and {required!r} wait for each other, or for a third pack"
        else:
            message = f"needs the pack {required!r}, which is not loaded"
        yield Fault(f"{pack.path}/pack.toml", f"{pack.manifest.id!r} {message}", "requires")


def _add(below: dict[Key, Merged], pack: Pack) -> tuple[dict[Key, Merged], list[Fault]]:
    merged, faults = lay_over(below, pack)
    for kind, count in Counter(kind for kind, _ in merged).items():
        if count > MOST_ENTRIES:
            return below, [Fault(str(pack.path), f"with it there are more than the limit of {MOST_ENTRIES:,} {kind}")]
    if all((kind, kind) in merged for kind in SINGLES):
        survivors = _gather(merged).survivors
        for key, item in merged.items():
            if key[0] in KINDS_THAT_NAME_ELEMENTS and mentions_merged(item.entry, survivors):
                merged[key] = item._replace(entry=with_survivors(item.entry, survivors))
        content = _gather(merged)
        for key, item in merged.items():
            faults += map(item.document.fault, complaints_about(item.entry, content))
            if key in pack.documents:
                faults += map(item.document.fault, own_pack_complaints(item.entry, content))
    return merged, faults


def _gather(merged: dict[Key, Merged]) -> Content:
    fields: dict[str, Any] = {kind: merged[kind, kind].entry for kind in SINGLES}
    for kind in KINDS:
        fields[kind] = {name: item.entry for (its_kind, name), item in merged.items() if its_kind == kind}
    return Content(**fields)
