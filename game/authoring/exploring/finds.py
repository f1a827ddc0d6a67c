"""Describes a move that exploring found, and turns it into an element."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import tomli
from msgspec.structs import replace

from components.definitions.content import Content
from components.definitions.elements import Division, Element, PatternStep, Plane, Script
from components.events import EventKind, PhysicsEvent
from components.string import IN_HAND, is_mount, is_path
from game.authoring.cycles.patterns import cycle_pattern, repeated_mounts
from game.authoring.exploring.difficulty import clicks_for, only_lets_go
from game.authoring.naming import distinct, mount_name, move_name
from game.authoring.parameters import Steps
from game.authoring.pattern_writing import ObservedEvent, meets, pattern_of
from game.authoring.trials.move_kinds import CYCLES, MoveKind
from game.authoring.trials.script_runs import ScriptRun
from game.authoring.trials.start_states import StartState
from game.authoring.writing import element_text
from game.choices import Choices
from game.errors import UserError, suggestion
from game.packs.installed.own import save_entry
from game.packs.linking import linked, written_out
from game.performer.routes import HOME, spot
from game.performer.trials import routes_for

CATCH_WINDOW, TOGETHER = 0.14, 0.4  # s
CYCLE_WINDOW = 0.18  # s; it is wider, since one miss among many notes loses them all
LONGEST_OPEN_TICKS = 54  # Leaving a mount for a longer swing on the open string, and mounting again, is two moves.
PER_CONTACT = 0.06  # the cost of each contact, since a mount with more strands is harder to read


class Start(NamedTuple):
    path: str
    plane: Plane
    division: Division
    is_mirrored: bool = False  # each hand has a string, and does as the other does


class FoundMove(NamedTuple):
    path: str  # the path that the move ends in
    move: MoveKind
    steps: Steps
    cost: float  # as a search grades it. A quicker, calmer move with the hands well apart costs less.
    pattern: Steps = []
    seconds: float = 1.0  # until it lands
    landed: int = 0
    trials: int = 0

    @property
    def ugliness(self) -> float:
        return self.cost + PER_CONTACT * len(self.path.split())

    @property
    def is_reliable(self) -> bool:
        return self.landed >= 0.9 * self.trials > 0


def start_at(content: Content, place: str, plane: str | None = None, division: str | None = None) -> Start:
    """Resolve a formation's id or a path. Unless a division is given, use the first that can get there."""
    formation = content.formations.get(place.strip().lower())
    path = formation.path if formation else " ".join(place.upper().split())
    if formation is None and not (path and is_path(path)):
        raise UserError(f"there is no formation or path {place!r}; {suggestion(place, content.formations)}")
    if path == IN_HAND:
        raise UserError("a move starts from a yo-yo that has been thrown; explore `open`")
    usual = next((one.plane for one in content.formations.values() if one.path == path and one.named), None)
    planes = [wanted] if (wanted := plane or (formation and formation.plane)) else [usual or "side", "side", "front"]
    ways_in = {each.division: name for name, each in content.elements.items() if each.end == path}
    for its_division, name in sorted(ways_in.items()):
        reached = routes_for(content, [name], Choices()).ways_from(HOME) if division in (None, its_division) else {}
        if found := next((each for each in planes if spot(path, each) in reached), None):
            is_mirrored = content.elements[name].together > 0
            return Start(path, msgspec.convert(found, Plane), its_division, is_mirrored)
    raise UserError(f"no {division + ' ' if division else ''}element with a script leads to {place}; teach one first")


def _watch(find: FoundMove, name: str, start_state: StartState) -> list[ObservedEvent]:
    """Perform the find in the real simulation, and return its events, or none if it fails."""
    run, observed = ScriptRun(start_state, name), []
    hands, state = run.hands, run.simulation.round_state
    hands.start(tuple(written_out(msgspec.convert(find.steps, Script))), start_state.throw_speed)
    while hands.status == "running":
        run.tick()
        hands.follow()
        events = (each for each in state.events if isinstance(each, PhysicsEvent) and each.yoyo == hands.string.yoyo)
        observed += [ObservedEvent(state.tick, each.kind, hands.string.path, each.value, each.sense) for each in events]
    return observed if hands.status == "done" and hands.string.path == find.path else []


def described(find: FoundMove, name: str, starts: Sequence[StartState]) -> FoundMove | None:
    """Return the find with its pattern, or None if the real simulation never does what the rollouts did."""
    if find.pattern:  # It was searched for by its pattern.
        return find
    start, sign = starts[0].hands.string.path, find.move.sign
    viewings = [_watch(find, name, start_state) for start_state in starts]
    good = [each for each in viewings if any(meets(event, sign or {"at": find.path}) for event in each)]
    if not good:
        return None
    if find.move in CYCLES:
        return find._replace(pattern=pattern) if (pattern := cycle_pattern(start, good)) else None
    paths = [event for event in good[0] if event.kind == EventKind.LACED]
    ticks_open = sum(later.tick - event.tick for event, later in pairwise(paths) if not event.path)
    if is_mount(start) and len(start.split()) > 1 and ticks_open > LONGEST_OPEN_TICKS:
        return None
    return find._replace(pattern=pattern_of(start, good, lambda event: sign if meets(event, sign) else None))


def _formation_id(content: Content, start: Start, path: str) -> str | None:
    here = ((path, start.plane), (path, None))
    return next((name for name, each in content.formations.items() if (each.path, each.plane) in here), None)


def label_of(content: Content, start: Start, path: str) -> str:
    name = _formation_id(content, start, path)
    return content.formations[name].name if name else mount_name(path)


def name_of(content: Content, start: Start, find: FoundMove, taken: Sequence[str] = ()) -> str:
    """Return a name that no loaded element has, and that is not among those `taken`."""
    here, there = (label_of(content, start, path) for path in (start.path, find.path))
    name = move_name(here if start.path else None, _verb_of(find), None if find.path == start.path else there)
    name = name if start.division == "1A" else f"{start.division} {name}"
    return distinct(name, [*(each.name for each in content.elements.values()), *taken])


def _verb_of(find: FoundMove) -> str:
    is_a_drop = find.pattern and only_lets_go(msgspec.convert({"name": "Found", "pattern": find.pattern}, Element))
    return "Drop" if is_a_drop else find.move.verb


def id_of(content: Content, start: Start, find: FoundMove) -> str:
    """Return the find's id. A nameless path is spelt with `a` for an anticlockwise turn and `c` for a clockwise."""
    here, there = (
        _formation_id(content, start, path) or path.replace("+", "a").replace("-", "c").replace(" ", "").lower()
        for path in (start.path, find.path)
    )
    verb = find.move.verb.lower().replace(" ", "-").replace(".", "-")
    return f"{here[:21].rstrip('-')}-{verb}" + f"-to-{there[:21].rstrip('-')}" * (here != there)


def cycles_through(content: Content, start: Start, mounts: set[str]) -> list[str]:
    """List the cycles from this start that keep landing in these mounts, and in no others."""
    return [
        name
        for name, each in content.elements.items()
        if each.keeps_time and (each.start, each.division) == (start.path, start.division)
        if each.plane in (None, start.plane) and repeated_mounts(each.pattern).keys() == mounts
    ]


def _mounts_in(element: Element) -> list[str]:
    return [step.at for step in element.pattern if step.at and is_mount(step.at)]


def known_as(content: Content, start: Start, find: FoundMove) -> list[str]:
    """List the elements that already do the same. From a mount back to itself, the kind of move must match too.

    A cycle or a horizontal move is known by the mounts that it goes through.
    """
    if start.plane == "horizontal":
        flat = ((name, each) for name, each in content.elements.items() if each.plane == start.plane)
        ours = (start.path, [find.move.sign["at"]], find.path)
        return [name for name, each in flat if (each.start, _mounts_in(each), each.end) == ours]
    if find.move in CYCLES:
        pattern = written_out(msgspec.convert(find.pattern, tuple[PatternStep, ...]))
        return cycles_through(content, start, set(repeated_mounts(pattern)))
    return [
        name
        for name, each in content.elements.items()
        if (each.start, each.end, each.division) == (start.path, find.path, start.division)
        and each.plane in (None, start.plane)
        and not each.keeps_time
        and (each.start != each.end or find.move.tags[-1] in each.tags)
    ]


def _fields(content: Content, start: Start, find: FoundMove) -> dict[str, Any]:
    here, there = (label_of(content, start, path) for path in (start.path, find.path))
    fields = {
        "name": name_of(content, start, find),
        "description": f"One {_verb_of(find).lower()} from {here} to {there} ({find.path}).",
        "tags": find.move.tags,
        "named": False,
        **({} if start.is_mirrored else {"gives_way": True}),
        **({} if start.division == "1A" else {"division": start.division}),
        **({"together": TOGETHER} if start.is_mirrored else {}),
        "plane": start.plane,
        **({"family": "horizontal"} if start.plane == "horizontal" else {}),
        **({"catch_window": CATCH_WINDOW} if any(step.get("catch") for step in find.steps) else {}),
    }
    if find.move in CYCLES:  # If it gave way, its last hop would be paid in its place.
        fields.pop("gives_way", None)
        fields |= {"family": "speed", "keeps_time": True, "catch_window": CYCLE_WINDOW}
    element = linked(msgspec.convert(fields | {"pattern": find.pattern}, Element), content)
    return fields | {"clicks": clicks_for(element)}


def with_find(content: Content, start: Start, find: FoundMove) -> Content:
    """Return the content with the find in place of the elements that do the same, which would be seen instead."""
    known = known_as(content, start, find)
    elements = {name: each for name, each in content.elements.items() if name not in known}
    data = _fields(content, start, find) | {"pattern": find.pattern, "script": find.steps}
    elements[id_of(content, start, find)] = linked(msgspec.convert(data, Element), content)
    return replace(content, elements=elements)


def save_find(content: Content, start: Start, find: FoundMove, folder: Path) -> Path | None:
    """Save the find and return its file, or None if the game has it already, since a copy would hide the original."""
    name = id_of(content, start, find)
    file = folder / "elements" / f"{name}.toml"
    if known_as(content, start, find) or name in content.elements or file.exists():
        return None
    fields = _fields(content, start, find) | {"name": name_of(content, start, find, _names_in(file.parent))}
    save_entry(file, element_text(fields, find.pattern, find.seconds, find.steps))
    return file


def _names_in(folder: Path) -> list[str]:
    """Return the names in a folder's files, some of which may have been saved since the content was loaded."""
    names = []
    for file in folder.glob("*.toml"):
        with suppress(OSError, ValueError):
            names.append(str(tomli.loads(file.read_text(encoding="utf-8")).get("name")))
    return names
