"""Finds the faults of a pack that only playing can show."""

from collections.abc import Iterator
from typing import NamedTuple

from components.definitions.content import Content
from game.career.events import medal_score
from game.choices import Choices, complete
from game.packs.faults import Fault
from game.packs.loading import BASE, load
from game.packs.pack import Pack
from game.performer.pilot import Pilot
from game.performer.trials import obstacle, routes_for, try_elements
from game.staging import build

TRIALS, VARY = 4, 0.1


def findings_in(pack: Pack, content: Content) -> Iterator[tuple[Fault, bool]]:
    """Yield each finding, with True if it is a fault and False if it is only worth a note."""
    checks = {"elements": _try_element, "rules": _try_rounds} | ({} if pack.path == BASE else {"careers": _try_medals})
    for (kind, name), document in pack.documents.items():
        for key, message, is_fault in checks[kind](content, name) if kind in checks else ():
            yield document.fault((key, message)), is_fault
    if pack.path != BASE:
        yield from _disturbed_by(pack, content)


def _disturbed_by(pack: Pack, content: Content) -> Iterator[tuple[Fault, bool]]:
    """Report each base trick that never lands with this pack. It is only a note if the pack's trick is seen instead.

    Elements with `gives_way` are not tried. There are many, and each that a release adds could fail an old pack.
    """
    usual, offered = load().content, content.rules[content.feel.defaults.rules].divisions
    own = {name: doc for (kind, name), doc in pack.documents.items() if kind == "elements" and name in content.elements}
    changes = [each for (kind, name), each in pack.documents.items() if _could_affect_any(kind, name, content, usual)]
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
            rivals = (other for other in own if other in seen and content.elements[other].start == element.start)
            if (rival := next(rivals, None)) and not element.parts[1:]:
                yield own[rival].fault(("pattern", f"the judges now see {rival} whenever {name} is performed")), False
            else:
                yield suspects[0].fault(("", f"with this pack, {name} never lands, in {TRIALS} trials")), True


def _could_affect_any(kind: str, name: str, content: Content, usual: Content) -> bool:
    """Return whether this entry changes the physics, or a yo-yo or a formation of the base pack."""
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
    expected = {name, *routes_for(content, [name], Choices()).itinerary([name]).way, *element.parts}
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


def _try_rounds(content: Content, name: str) -> Iterator[Remark]:
    """Note a `carry` that has no effect, and each rung that cannot be attempted in its round's division."""
    for number, (key, round_) in enumerate(content.rules[name].rounds.items()):
        if round_.carry and not number:
            yield Remark(f"rounds.{key}.carry", "this is the first round, so there are no points to carry into it")
        if round_.ladder is None or round_.division is None:
            continue
        offered = Pilot(build(content, complete(content, Choices(rules=name, round=key)))).routes.elements
        for index, rung in enumerate(round_.ladder.rungs):
            if rung.element is not None and rung.element not in offered:
                message = f"{rung.element} is not offered in {round_.division} with this round's yo-yo"
                yield Remark(f"rounds.{key}.ladder.rungs[{index}]", f"{message}, so Guided hands cannot pass this rung")


def _try_medals(content: Content, name: str) -> Iterator[Remark]:
    """Check that each medal's score can be reached, except in events that are inherited unchanged."""
    usual = [each for career in load().content.careers.values() for each in career.events.values()]
    for key, event in content.careers[name].events.items():
        for rank, medal in enumerate(event.medals if event not in usual else ()):
            if (score := medal_score(content, event, medal)) < medal.score:
                yield Remark(f"events.{key}.medals[{rank}].score", f"{medal.by} scores only {score:g} here")
