"""`yoyo check`."""

from argparse import Namespace
from collections.abc import Iterator

from components.definitions.content import Content
from game.cli.outcome import Outcome, printable
from game.errors import Unusable
from game.packs.faults import Fault
from game.packs.installed import load_installed
from game.packs.loading import load
from game.packs.pack import Document
from game.performer.routes import HOME
from game.performer.trials import itinerary, routes_for, try_elements
from game.staging import Setup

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
            for is_fault, finding in _try_element(library.content, name, document) if kind == "elements" else ():
                (faults if is_fault else notes).append(finding)

    def show() -> None:
        for line in (*map(str, faults), *(f"note: {note}" for note in notes)):
            print(printable(line))
        print(f"{len(faults)} {'fault' if len(faults) == 1 else 'faults'}." if faults else "No faults.")

    def fields(found: list[Fault]) -> list[dict[str, object]]:
        return [f._asdict() | {"message": f"{f.key}: {f.message}" if f.key else f.message} for f in found]

    return Outcome({"faults": fields(faults), "notes": fields(notes)}, show, 1 if faults else 0)


def _try_element(content: Content, name: str, document: Document) -> Iterator[tuple[bool, Fault]]:
    """Each finding, and whether it is a fault or only a note."""
    element = content.elements[name]
    if not element.script:
        yield (
            False,
            document.fault(("script", f"{name} has none, so only free hands can do it; `yoyo teach` finds one")),
        )
        return
    routes = routes_for(content, [name], Setup())
    if routes.way_to_start(HOME, element) is None:
        yield (
            True,
            document.fault(
                ("pattern[0]", f"{name} never lands: no element leads to {element.start!r}; add one that does")
            ),
        )
        return
    trials = [try_elements(content, [name], Setup(), VARY, seed) for seed in range(TRIALS)]
    landed = sum(name in trial.recognised for trial in trials)
    expected = {name, *itinerary(routes, content, [name]), *element.parts}
    always = set.intersection(*(set(trial.recognised) for trial in trials)) - expected
    others = ", ".join(
        sorted(other for other in always if other not in content.elements or content.elements[other].clicks)
    )
    if not landed and any(
        content.elements[other].pattern == element.pattern for other in always & set(content.elements)
    ):
        yield (
            False,
            document.fault(
                (
                    "pattern",
                    f"{name} always fires with {', '.join(sorted(always))}, which has the same pattern and wins",
                )
            ),
        )
    elif not landed:
        saw = f"the judges saw {others} instead; make the pattern more specific" if others else "try `yoyo teach`"
        yield True, document.fault(("script", f"{name} never lands, in {TRIALS} trials; {saw}"))
    elif landed < TRIALS:
        yield (
            False,
            document.fault(("script", f"{name} landed only {landed} of {TRIALS} trials; try `yoyo teach --refine`")),
        )
    elif others and not element.parts:
        yield False, document.fault(("pattern", f"{name} always fires with {others}; they are paid for only once"))
    twins = [
        other
        for other, rival in content.elements.items()
        if other != name and (rival.pattern, rival.plane) == (element.pattern, element.plane)
    ]
    if landed and twins:
        yield (
            False,
            document.fault(
                ("pattern", f"{name} always fires with {', '.join(twins)}, which has the same pattern, and replaces it")
            ),
        )
