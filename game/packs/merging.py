"""This module lays one pack over those before it, following `extends`."""

from typing import Any, NamedTuple

from components.definitions.base import Entry
from components.definitions.content import KINDS, SINGLES
from game.errors import suggestion
from game.packs.checks.schema import Complaint, convert
from game.packs.faults import Fault
from game.packs.from_specs import with_parts
from game.packs.pack import Document, Pack

MOST_ANCESTORS = 16
Key = tuple[str, str]  # (kind, id)


class Merged(NamedTuple):
    document: Document  # the last file that defined or changed the entry
    data: dict[str, Any]
    entry: Entry


def merge_tables(parent: dict[str, Any], child: dict[str, Any]) -> dict[str, Any]:
    """Merge a child into its parent. Tables merge, `false` removes an inherited table, and other values replace."""
    merged = dict(parent)
    for key, value in child.items():
        both_tables = isinstance(value, dict) and isinstance(parent.get(key), dict)
        merged[key] = merge_tables(parent[key], value) if both_tables else value
        if value is False and isinstance(parent.get(key), dict):
            del merged[key]
    return merged


def entry_of(kind: str, data: dict[str, Any]) -> tuple[Entry | None, list[Complaint]]:
    whole, complaints = with_parts(data) if kind == "yoyos" and "specs" in data else (data, [])
    return (None, complaints) if whole is None else convert(whole, (KINDS | SINGLES)[kind])


def lay_over(below: dict[Key, Merged], pack: Pack) -> tuple[dict[Key, Merged], list[Fault]]:
    """Merge a pack's entries with those below. They come last in the result, which lets the latest pack win a tie."""
    faults = list(pack.faults)
    result = {key: merged for key, merged in below.items() if key not in pack.documents}
    for key, document in pack.documents.items():
        try:
            data = _inherited(below, pack, (key,))
        except LookupError as error:
            faults.append(document.fault(("extends", str(error))))
            continue
        if key in below and "replaces" in below[key].data:  # Changing a survivor must not lose the ids merged into it.
            data = {"replaces": below[key].data["replaces"]} | data
        entry, complaints = entry_of(key[0], data)
        faults += map(document.fault, complaints)
        if entry is not None:
            result[key] = Merged(document, data, entry)
        elif key in below:  # so that the entries which name it are not blamed as well
            result[key] = below[key]
    return result, faults


def _inherited(below: dict[Key, Merged], pack: Pack, chain: tuple[Key, ...]) -> dict[str, Any]:
    """Return the merged data of the last entry in `chain`, in which each entry extends the next."""
    kind, entry_id = key = chain[-1]
    data = dict(pack.documents[key].data)
    parent_id = data.pop("extends", entry_id if kind in SINGLES and key in below else None)
    if parent_id is None:
        return data
    if not isinstance(parent_id, str):
        raise LookupError("expected the id of another entry, in quotes")
    parent = (kind, parent_id)
    if parent not in below and (parent == key or parent not in pack.documents):
        parent = _survivor(below, parent)
    if parent in pack.documents and (parent != key or key not in below):
        if parent in chain:
            raise LookupError(f"a cycle: {' extends '.join(name for _, name in (*chain, parent))}; break it somewhere")
        if len(chain) > MOST_ANCESTORS:
            raise LookupError(f"the chain is longer than the limit of {MOST_ANCESTORS}")
        return _extended(_inherited(below, pack, (*chain, parent)), data)
    if parent not in below:
        known = [name for other_kind, name in (*below, *pack.documents) if other_kind == kind and name != entry_id]
        raise LookupError(f"{kind} has no {parent_id!r:.70}; {suggestion(parent_id[:70], known)}")
    return _extended(below[parent].data, data)


def _survivor(below: dict[Key, Merged], key: Key) -> Key:
    """Return the entry into which this one has been merged, or else the same key."""
    return next((each for each in below if each[0] == key[0] and key[1] in below[each].data.get("replaces", ())), key)


def _extended(parent: dict[str, Any], child: dict[str, Any]) -> dict[str, Any]:
    """Merge a child into its parent. The parent's `replaces` is not inherited."""
    return merge_tables({key: value for key, value in parent.items() if key != "replaces"}, child)
