"""These checks make sure that a career or a goal names only what exists, and can be finished."""

from collections.abc import Iterator
from itertools import pairwise

from components.definitions.careers import Career, CareerEvent, Goal
from components.definitions.content import Content
from components.events import FLEETING
from game.packs.checks.rulebooks import count_complaints
from game.packs.checks.schema import Complaint, known, under


def goal_complaints(goal: Goal, content: Content) -> Iterator[Complaint]:
    yield from known("rules", "rules", goal.rules, content.rules)
    for index, need in enumerate(goal.needs):
        yield from under(f"needs[{index}]", count_complaints(need, content))
        if need.count in FLEETING:
            message = f"{need.count} happens so often that it is noted only for a round's own rules"
            yield f"needs[{index}].count", message
    if not any(need.least and need.count not in ("seconds", "seconds-left") for need in goal.needs):
        yield "needs", "standing still would reach it; add something that has to be done"


def career_complaints(career: Career, content: Content) -> Iterator[Complaint]:
    for name, event in career.events.items():
        yield from known(f"events.{name}.tier", "tier", event.tier, career.tiers)
        yield from under(f"events.{name}", event_complaints(event, content))
    for name, tier in career.tiers.items():
        yield from known(f"tiers.{name}.prize", "palette", tier.prize, content.palettes)
        for combo in tier.brings:
            yield from known(f"tiers.{name}.brings", "combo", combo, content.combos)
        if (stars := sum(each.stars for each in career.events_of(name).values())) < tier.to_clear:
            yield f"tiers.{name}.to_clear", f"its events have only {stars} stars between them"


def event_complaints(event: CareerEvent, content: Content) -> Iterator[Complaint]:
    players = content.players
    yield from known("music", "music", event.music, content.music)
    yield from known("stage", "stage", event.stage, content.stages)
    yield from known("lesson", "lesson", event.lesson, content.lessons)
    for name in event.field:
        yield from known("field", "rival or bot", name, players)
    yield from known("rival", "rival or bot", event.rival, players)
    for name in event.form:
        yield from known(f"form.{name}", "rival or bot", name, players)
    for index, medal in enumerate(event.medals):
        yield from known(f"medals[{index}].by", "rival or bot", medal.by, players)
    if any(lesser.score >= greater.score for lesser, greater in pairwise(event.medals)):
        yield "medals", "each needs a higher score than the one before; list bronze first"
    for key in ("field", "goals", "rounds"):
        if len(set(getattr(event, key))) < len(getattr(event, key)):
            yield key, "one is listed twice; remove it"
    yield from known("rules", "rules", event.rules, content.rules)
    if (rules := content.rules.get(event.rules)) is not None:
        yield from known("division", "division", event.division, rules.divisions)
        for name in event.rounds:
            yield from known("rounds", "round", name, rules.rounds)
    for name in event.goals:
        yield from known("goals", "goal", name, content.goals)
        goal = content.goals.get(name)
        if goal and not goal.suits(event.rules, event.division):
            yield "goals", f"{name} is for other rules, or another division"
