"""Guesses at a script by borrowing from lenders, which are the elements whose patterns are most like the wanted one."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache, partial
from typing import Any, NamedTuple

import msgspec

from components.definitions.content import Content
from components.definitions.elements import LONGEST_SCRIPT, Element, Formation, PatternStep, Posture, ScriptStep, Until
from components.string import IN_HAND, is_mount
from game.authoring.guessing.horizontal import horizontal_sketch
from game.authoring.guessing.pairing import paired_guesses
from game.authoring.guessing.postures import body_letters, with_postures
from game.authoring.guessing.sketch import catch_for, fingers_of, sketch
from game.authoring.parameters import Steps
from game.staging import formation_at

MOST_GUESSES = 7
IN_TURN = 0.23  # s by which a second hand follows the first
LONGEST_CHAIN, BEAM = 4, 4  # elements one after another; chains kept at each length


class Guess(NamedTuple):
    likeness: float
    steps: Steps


def steps_of(*elements: Element) -> Steps:
    steps: Steps = msgspec.json.decode(msgspec.json.encode([step for each in elements for step in each.script]))
    return [_without_defaults(step, ScriptStep) for step in steps]


@cache
def _defaults_of(kind: type[msgspec.Struct]) -> dict[str, Any]:
    """Return each field's default. This is cached, since msgspec evaluates every annotation each time it is asked."""
    return {field.name: field.default for field in msgspec.structs.fields(kind)}


def _without_defaults(table: dict[str, Any], kind: type[msgspec.Struct]) -> dict[str, Any]:
    """Drop default values. msgspec compares them by identity, which fails for a step sent from another process."""
    defaults = _defaults_of(kind)
    kept = {key: value for key, value in table.items() if value != defaults[key]}
    tables: dict[str, type[msgspec.Struct]] = {"until": Until, "body": Posture}
    return kept | {key: _without_defaults(kept[key], inner) for key, inner in tables.items() if key in kept}


def _words(pattern: Sequence[PatternStep]) -> list[str]:
    return [_word(step) for step in pattern for _ in range(min(step.times, 4))]


def _word(step: PatternStep) -> str:
    """Return a word to compare steps by. Loops differ only in the quarter that the yo-yo goes out to."""
    angle = _angle(step)
    return f"at {step.at}" if step.event is None else step.event + ("" if angle is None else str(round(angle / 90)))


def _angle(step: PatternStep) -> float | None:
    is_aimed = step.event == "unwound" and step.least is not None and step.most is not None
    return ((step.least or 0) + (step.most or 0)) / 2 if is_aimed else None


def _aim(element: Element) -> float:
    return next((angle for angle in map(_angle, element.pattern) if angle is not None), 0)


def _outline(pattern: Sequence[PatternStep]) -> list[str]:
    """Return what happens in the pattern, whichever strands it happens to."""
    return [step.event or ("mount" if is_mount(step.at or "") else "flight") for step in pattern]


def _likeness(ours: Sequence[str], theirs: Sequence[str]) -> float:
    return SequenceMatcher(None, ours, theirs, autojunk=False).ratio()


def _chains(wanted: Element, lenders: Sequence[Element]) -> Iterator[Guess]:
    """Yield chains of elements that pass through much the same paths as the wanted one, and end where it does."""
    ours = _words(wanted.pattern)
    chains: list[tuple[tuple[Element, ...], list[str]]] = [((), ours[:1])]
    for _ in range(LONGEST_CHAIN):
        longer = [
            ((*chain, each), words + _words(each.pattern[1:]))
            for chain, words in chains
            for each in lenders
            if each.start == (chain[-1].end if chain else wanted.start) and each.plane in (None, wanted.plane or "side")
        ]
        for chain, words in longer:
            if chain[-1].end == wanted.end:
                yield Guess(_likeness(ours, words), steps_of(*chain))
        chains = sorted(longer, key=lambda each: -_likeness(ours[: len(each[1]) + 1], each[1]))[:BEAM]


def _splices(wanted: Element, lenders: Sequence[Element], plain: Steps) -> Iterator[Guess]:
    """Yield each lender's script as far as the two patterns agree, followed by the rest of the sketch."""

    def after(steps: Steps, path: str | None) -> int | None:
        return next((at + 1 for at, step in enumerate(steps) if step.get("until", {}).get("at", 0) == path), None)

    for lender in lenders:
        pairs = enumerate(zip(wanted.pattern, lender.pattern, strict=False))
        shared = next((at for at, (a, b) in pairs if (a.at, a.event) != (b.at, b.event)), len(lender.pattern))
        if not 1 < shared < len(wanted.pattern):
            continue
        theirs, path = steps_of(lender), wanted.pattern[shared - 1].at
        cut, resumed = after(theirs, path), after(plain, path)
        if cut and resumed:
            yield Guess(shared / len(wanted.pattern), theirs[:cut] + plain[resumed:])


def _before_landing(element: Element) -> str:
    paths = [step.at for step in element.pattern if step.at not in (None, element.end)]
    return str(paths[-1]) if paths else ""


def _analogies(wanted: Element, lenders: Sequence[Element]) -> Iterator[Guess]:
    """Yield moves of the same kind on other strands, with their hands kept and their paths swapped for ours."""
    ours = _outline(wanted.pattern)
    for lender in lenders:
        theirs = _outline(lender.pattern)
        if (ours[0], ours[-1]) != (theirs[0], theirs[-1]):
            continue
        swaps: dict[str | None, str | None] = {}
        for here, there, size in SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks():
            swaps |= {lender.pattern[there + n].at: wanted.pattern[here + n].at for n in range(size)}
        steps, path = steps_of(lender), wanted.start
        for step in steps:
            until = step.get("until", {})
            goal = swaps.get(until["at"]) if "at" in until else None
            if goal is not None:
                until["at"] = goal
                step["fingers"] = fingers_of(path + goal)
                step |= {"catch": run} if (run := catch_for(path, goal)) else {}
                path = goal
            elif until.pop("at", None) is not None and not until:
                del step["until"]
            elif step.get("catch") and (run := catch_for(_before_landing(wanted), wanted.end)):
                step["catch"] = run
            step["via"] = ["*"]
        for step in (step for step in steps if "throw" in step):
            step["throw"]["angle"] += round(_aim(wanted) - _aim(lender))
        steps[0]["fingers"] = (steps[0].get("fingers") and fingers_of(wanted.start)) or ""
        in_detail = _likeness(_words(wanted.pattern), _words(lender.pattern))
        yield Guess(0.5 * _likeness(ours, theirs) + 0.4 * in_detail, steps)


def _mirrored(steps: Steps, pose: Formation | None) -> Steps:
    """Adapt the steps to a string on each hand. The hands keep their distance apart, at their mean height."""
    throw, free = (pose.throw_hand, pose.free_hand) if pose else ((0.0, 0.0), (0.0, 0.0))
    result: Steps = []
    for step in steps:
        throw = throw if "throw_from" in step else step.get("throw_hand", throw)
        free = free if "free_from" in step else step.get("free_hand", free)
        kept = {key: value for key, value in step.items() if not key.startswith(("free_", "throw_from"))}
        place = [round((throw[0] - free[0]) / 2, 2), round((throw[1] + free[1]) / 2, 2)]
        result.append(kept | ({"throw_hand": place} if step.keys() & {"throw_hand", "free_hand"} else {}))
    return [result[0] | {"both": 0.0}, *result[1:]]


def _doubled(content: Content, wanted: Element) -> Iterator[Guess]:
    """Yield one-handed scripts done by both hands: in turn if they start with a throw, and otherwise mirrored."""
    for single in content.elements.values() if wanted.together else ():
        likeness = _likeness(_words(wanted.pattern), _words(single.pattern))
        if single.script and not single.together and (single.start, single.end) == (wanted.start, wanted.end):
            steps, pose = steps_of(single), formation_at(content, single.start, single.plane or "side")
            yield Guess(likeness, [{"both": IN_TURN}, *steps] if single.start == IN_HAND else _mirrored(steps, pose))


def guesses_for(content: Content, name: str) -> list[Steps]:
    """Return the sketch, the best guess of each kind, and then the next best. The element's own script is not used."""
    wanted = content.elements[name]
    others = [each for other, each in content.elements.items() if other != name and not each.second_pattern]
    if wanted.second_pattern:
        return list(paired_guesses(content, wanted, partial(_guesses, others)))
    return _guesses(others, content, wanted)


def _guesses(others: Sequence[Element], content: Content, wanted: Element) -> list[Steps]:
    is_flat = wanted.plane == "horizontal"
    plain = (horizontal_sketch if is_flat else sketch)(content, wanted)
    lenders = [
        each
        for each in others
        if each.script and not each.parts and bool(each.together) == bool(wanted.together)
        if each.division in (wanted.division, "1A") and not each.keeps_time and (each.plane == "horizontal") == is_flat
        if body_letters(each) <= body_letters(wanted)
    ]
    kinds = (_chains(wanted, lenders), _splices(wanted, lenders, plain), _analogies(wanted, lenders))
    ranked = [_best_first(kind) for kind in (*kinds, _doubled(content, wanted))]
    found = _best_first(kind[0] for kind in ranked if kind) + _best_first(each for kind in ranked for each in kind[1:])
    guesses = [plain, *(guess.steps for guess in found[:MOST_GUESSES])]
    return [with_postures(content, wanted, steps) for steps in guesses]


def _best_first(guesses: Iterable[Guess]) -> list[Guess]:
    return sorted((each for each in guesses if len(each.steps) <= LONGEST_SCRIPT), key=lambda each: -each.likeness)
