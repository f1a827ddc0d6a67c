"""`yoyo check`."""

from argparse import Namespace
from collections.abc import Iterator
from typing import NamedTuple

from components.definitions.content import Content
from game.career.fixtures import medal_score
from game.choices import Choices
from game.cli.outcome import Outcome, printable
from game.errors import Unusable
from game.packs.faults import Fault
from game.packs.loading import BASE, load
from game.packs.pack import Pack
from game.packs.shelf.installed import load_installed
from game.performer.trials import itinerary, obstacle, routes_for, try_elements

TRIALS, VARY = 4, 0.1


def run(arguments: Namespace) -> Outcome:
    path = arguments.path
    if path is not None and not path.exists():
        raise Unusable(f"there is no folder or zip at {path}")
    library = (
        load_installed(arguments.pack) if path is None else load([*(p for p in arguments.pack if p != path), path])
    )
    faults = [fault for found in library.left_out.values() for fault in found]
    notes: list[Fault] = []
    wanted = library.packs if path is None else [pack for pack in library.packs if pack.path in (path, path.parent)]
    for pack in wanted:
        for (kind, name), document in pack.documents.items():
            for key, message, is_fault in TRIALS_OF[kind](library.content, name) if _is_tried(kind, pack) else ():
                (faults if is_fault else notes).append(document.fault((key, message)))
        for finding, is_fault in _disturbed_by(pack, library.content) if pack.path != BASE else ():
            (faults if is_fault else notes).append(finding)

    def show() -> None:
        for line in (*map(str, faults), *(f"note: {note}" for note in notes)):
            print(printable(line))
        print(f"{len(faults)} {'fault' if len(faults) == 1 else 'faults'}." if faults else "No faults.")

    def fields(found: list[Fault]) -> list[dict[str, object]]:
        return [f._asdict() | {"message": f"{f.key}: {f.message}" if f.key else f.message} for f in found]

    return Outcome({"faults": fields(faults), "notes": fields(notes)}, show, 1 if faults else 0)


def _disturbed_by(pack: Pack, content: Content) -> Iterator[tuple[Fault, bool]]:
    """The base pack's tricks that never land with it. One that its own element is seen in place of is no fault.

    Moves that give way are left out: they are many, and each new one would be a new way for an old pack to fail.
    """
    usual, offered = load().content, content.rules[content.feel.defaults.rules].divisions
    own = {
        name: each for (kind, name), each in pack.documents.items() if kind == "elements" and name in content.elements
    }
    changes = [each for (kind, name), each in pack.documents.items() if _changes_all(kind, name, content, usual)]
    for name, element in usual.elements.items():
        starts = {element.start, *(usual.elements[part].start for part in element.parts)}
        suspects = changes + [document for other, document in own.items() if content.elements[other].start in starts]
        if name in own or element.gives_way or element.division not in offered or not suspects:
            continue
        seen: set[str] = set()
        for seed in range(TRIALS):
            seen |= set(try_elements(content, [name], Choices(), VARY, seed).recognised)
            if any(content.counts_as(other, name) for other in seen):
                break
        else:
            rival = next(
                (other for other in own if other in seen and content.elements[other].start == element.start), None
            )
            if rival and not element.parts[1:]:
                yield own[rival].fault(("pattern", f"the judges now see {rival} whenever {name} is performed")), False
            else:
                yield suspects[0].fault(("", f"with this pack, {name} never lands, in {TRIALS} trials")), True


def _changes_all(kind: str, name: str, content: Content, usual: Content) -> bool:
    if kind == "physics":
        return content.physics != usual.physics
    before = getattr(usual, kind).get(name) if kind in ("yoyos", "formations") else None
    return before is not None and before != getattr(content, kind).get(name)


class Remark(NamedTuple):
    key: str
    message: str
    is_fault: bool = False


def _try_element(content: Content, name: str) -> Iterator[Remark]:
    element = content.elements[name]
    if not element.script:
        yield Remark("script", f"{name} has none, so only free hands can do it; `yoyo teach` finds one")
        return
    if cause := obstacle(content, [name], Choices()):
        yield Remark("pattern[0]", f"{name} never lands: {cause}", is_fault=True)
        return
    seen = [set(try_elements(content, [name], Choices(), VARY, seed).recognised) for seed in range(TRIALS)]
    landed = sum(name in recognised for recognised in seen)
    expected = {name, *itinerary(routes_for(content, [name], Choices()), content, [name]), *element.parts}
    always = sorted(set.intersection(*seen) - expected)
    others = ", ".join(other for other in always if other not in content.elements or content.elements[other].clicks)
    twins = ", ".join(other for other in content.elements if other != name and content.counts_as(other, name))
    if not landed and any(content.counts_as(other, name) for other in always):
        yield Remark("pattern", f"{name} always fires with {twins}, which has the same pattern and wins")
    elif not landed:
        saw = f"the judges saw {others} instead; make the pattern more specific" if others else "try `yoyo teach`"
        yield Remark("script", f"{name} never lands, in {TRIALS} trials; {saw}", is_fault=True)
    elif landed < TRIALS:
        yield Remark("script", f"{name} landed only {landed} of {TRIALS} trials; try `yoyo teach --refine`")
    elif others and not element.parts:
        yield Remark("pattern", f"{name} always fires with {others}; they are paid for only once")
    if landed and twins:
        yield Remark("pattern", f"{name} always fires with {twins}, which has the same pattern, and replaces it")


def _try_medals(content: Content, name: str) -> Iterator[Remark]:
    """Not those that it inherits as they are."""
    usual = [each for career in load().content.careers.values() for each in career.events.values()]
    for event, fixture in content.careers[name].events.items():
        for rank, medal in enumerate(fixture.medals if fixture not in usual else ()):
            if (score := medal_score(content, fixture, medal)) < medal.score:
                yield Remark(f"events.{event}.medals[{rank}].score", f"{medal.by} scores only {score:g} here")


TRIALS_OF = {"elements": _try_element, "careers": _try_medals}


def _is_tried(kind: str, pack: Pack) -> bool:
    return kind == "elements" or (kind == "careers" and pack.path != BASE)
