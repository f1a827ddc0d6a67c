"""That a rulebook agrees with itself, and with the rest of the content."""

from collections.abc import Iterator

from msgspec.structs import asdict, replace

from components.definitions.content import Content
from components.definitions.counts import Count, Target
from components.definitions.gear import Constants
from components.definitions.rules import Round, Rules
from game.packs.checks.schema import Complaint, convert, known
from systems.counting import FACTS, OF_ELEMENTS, TALLIES
from systems.statistics import STATISTICS

FULL_SCORE = 100
COUNTABLE = (*TALLIES, *STATISTICS, *sorted(FACTS))


def rules_complaints(rules: Rules, content: Content) -> Iterator[Complaint]:
    if rules.panel.trim_from in (1, 2):
        yield "panel.trim_from", "dropping two judges needs at least three; 0 never trims"
    for code, category in rules.categories.items():
        if not category.statistic and not category.mix:
            yield f"categories.{code}.statistic", "this key is missing; add it, or a `mix`"
        for name in filter(None, (category.statistic, *category.mix)):
            key = f"mix.{name}" if name in category.mix else "statistic"
            yield from known(f"categories.{code}.{key}", "statistic", name, STATISTICS)
    for division, style in rules.divisions.items():
        yield from known(f"divisions.{division}.yoyo", "yo-yo", style.yoyo, content.yoyos)
        for borrowed in style.borrows:
            yield from known(f"divisions.{division}.borrows", "element", borrowed, content.elements)
    for name in rules.order:
        yield from known("order", "round", name, rules.rounds)
    if set(rules.order) <= set(rules.rounds) and rules.order and sorted(rules.order) != sorted(rules.rounds):
        yield "order", f"list each round once: {', '.join(rules.rounds)}"
    for name, round_ in rules.rounds.items():
        for key, message in (*_judging(round_, rules, content), *_mode(round_, content)):
            yield f"rounds.{name}.{key}".rstrip("."), message


def _judging(round_: Round, rules: Rules, content: Content) -> Iterator[Complaint]:
    total = round_.technical + round_.evaluation
    for code in round_.categories:
        yield from known("categories", "category", code, rules.categories)
    for index, rung in enumerate(round_.ladder.rungs if round_.ladder else ()):
        if rung.element is not None:
            yield from known(f"ladder.rungs[{index}]", "element", rung.element, content.elements)
    if len(set(round_.categories)) < len(round_.categories):
        yield "categories", "a category is listed twice; remove one"
    if bool(round_.categories) != bool(round_.evaluation):
        yield "", "`evaluation` and `categories` go together; give both or neither"
    elif round_.evaluation and abs(total - FULL_SCORE) > 1e-9:
        weights = f"technical {round_.technical:g} and evaluation {round_.evaluation:g}"
        yield "", f"{weights} add up to {total:g}, not {FULL_SCORE}"


def _mode(round_: Round, content: Content) -> Iterator[Complaint]:
    if round_.yoyo is not None:
        yield from known("yoyo", "yo-yo", round_.yoyo, content.yoyos)
    if round_.physics:
        _, complaints = convert(asdict(content.physics.kernel) | round_.physics, Constants)
        yield from ((f"physics.{key}", message) for key, message in complaints)
    for name in round_.streak.banked_by if round_.streak else ():
        yield from known("streak.banked_by", "physical event", name, sorted(FACTS))
    counts = round_.counts()
    for key, what in counts.items():
        yield from ((f"{key}.{inner}", message) for inner, message in count_complaints(what, content))
        if what.count == "banked" and round_.streak is None:
            yield f"{key}.count", "there is nothing to bank; give the round a `streak`"
        if what.count == "rungs" and round_.ladder is None:
            yield f"{key}.count", "there are none; give the round a `ladder`"
        if what.count == "required" and key.startswith("required."):
            yield f"{key}.count", "it would be counting itself"
    for key, end in round_.ends.items():
        if end.count in STATISTICS:
            yield f"ends.{key}.count", "a statistic is measured only once the round is over, so it cannot end it"
        elif not end.least or end.count == "seconds-left":
            yield (
                f"ends.{key}",
                "it is met before the round begins; count something that grows, with `at_least` above 0",
            )
    if round_.streak is not None and all(what.count != "banked" for what in counts.values()):
        yield "streak", 'nothing reads it; add `scores.bank = { count = "banked" }`'


def count_complaints(what: Count, content: Content) -> Iterator[Complaint]:
    if what.count not in COUNTABLE:
        yield from known("count", "count", what.count, COUNTABLE)
        return
    if what.element is not None:
        yield from known("element", "element", what.element, content.elements)
    for key in ("element", "tag") if what.count not in OF_ELEMENTS else ():
        if getattr(what, key) is not None:
            yield key, f"it narrows only a count of {', '.join(OF_ELEMENTS)}"
    for key in ("over", "under") if what.count not in FACTS else ():
        if getattr(what, key) is not None:
            yield key, "it narrows only a physical event, by its value"
    if what.per_throw and what.count in (*STATISTICS, "seconds", "seconds-left", "rungs"):
        yield "per_throw", f"{what.count} belongs to the whole round" + "; try seconds-out" * (what.count == "seconds")
    if what.over is not None and what.under is not None and what.under <= what.over:
        yield "under", "it is not above `over`, so nothing could lie between them"
    if isinstance(what, Target) and what.count in STATISTICS and what.least > 1:
        yield "at_least", "a statistic runs from 0 to 1"
    if isinstance(what, Target) and what.at_most is not None and what.least > what.at_most:
        yield "at_most", "it is less than `at_least`, so nothing could meet both"


def tags_of(rules: Rules) -> Iterator[tuple[str, str]]:
    """Each that it names, after its key."""
    for name, round_ in rules.rounds.items():
        yield from ((f"rounds.{name}.tags.{tag}", tag) for tag in round_.tags)
        yield from ((f"rounds.{name}.{key}.tag", what.tag) for key, what in round_.counts().items() if what.tag)


def in_order(rules: Rules) -> Rules:
    return replace(rules, rounds={name: rules.rounds[name] for name in rules.order}) if rules.order else rules
