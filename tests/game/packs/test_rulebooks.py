"""A rulebook is refused for each way in which it could not be played, and accepted just short of that."""

import tomllib

import pytest
from msgspec import convert, to_builtins
from msgspec.structs import replace

from components.definitions.rules import Category, Round
from game.packs.checks.rulebooks import rules_complaints

LADDER = 'ladder = { misses = 1, rungs = [{ name = "One" }] }'
CALL = "call = {}"


@pytest.fixture
def faults(content):
    """Gives the keys that are complained of, once the usual rules have these changes."""
    return lambda **changes: [key for key, _ in rules_complaints(replace(rules_of(content), **changes), content)]


def rules_of(content):
    return content.rules["iyyf-2026"]


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ([CALL, "technical = 0"], None),
        (['call.answer = "beat"'], None),
        (['call.answer = "beat"', "technical = 0", "scores.a = {}"], None),
        (['call.answer = "beat"', "technical = 0"], "call.answer"),
        (['call.answer = "both"', "technical = 0"], "call.answer"),
        ([LADDER, 'scores.a.count = "rungs"'], None),
        ([LADDER, CALL], "call"),
        ([CALL, 'scores.a.count = "matched"', 'ends.a.count = "answered"', 'penalties.a.count = "unmatched"'], None),
        ([CALL, 'required.a = { count = "called", points = 1 }'], None),
        ([CALL, 'required.a = { count = "matched", points = 1 }'], "required.a.count"),
        ([CALL, 'ends.a.count = "unmatched"'], "ends.a.count"),
        (['ends.a.count = "seconds"'], None),
        (['ends.a.count = "seconds-left"'], "ends.a"),
        (["streak.step = 1", 'scores.a.count = "banked"', "scores.b = {}"], None),
        (["streak.step = 1", "scores.b = {}"], "streak"),
        (['streak = { step = 1, banked_by = ["home"] }', 'scores.a.count = "banked"'], "streak.banked_by"),
        (['scores.a = { count = "seconds-out", per_throw = true }'], None),
        (['scores.a = { count = "seconds", per_throw = true }'], "scores.a.per_throw"),
        (['scores.a = { count = "peaked", over = 1, under = 2 }', 'scores.b = { count = "peaked", over = 1 }'], None),
        (['scores.a = { count = "peaked", over = 1, under = 1 }'], "scores.a.under"),
        (['required.a = { count = "rhythm", at_least = 1, points = 1 }', 'scores.a.count = "rhythm"'], None),
        (["required.a = { at_least = 2, at_most = 2, points = 1 }"], None),
        (["evaluation = 40", 'categories = ["EXE", "CTL"]'], None),
        (["evaluation = 40", 'categories = ["EXE", "EXE"]'], "categories"),
        (["evaluation = 39", 'categories = ["EXE"]'], ""),
        (["evaluation = 40"], ""),
        (['categories = ["EXE"]'], ""),
    ],
    ids=str,
)
def test_a_round_is_refused_only_if_its_keys_cannot_work_together(faults, keys, fault):
    round_ = convert({"name": "Mine", "seconds": 60, "technical": 60} | tomllib.loads("\n".join(keys)), Round)
    assert faults(rounds={"mine": round_}, order=()) == ([] if fault is None else [f"rounds.mine.{fault}".rstrip(".")])


@pytest.mark.parametrize(("count", "is_offered"), [("seconds", True), ("seconds-left", False)])
def test_seconds_within_a_throw_are_pointed_to_the_count_that_has_them(content, count, is_offered):
    rules = rules_of(content)
    keys = to_builtins(rules.rounds["prelim"]) | {"scores": {"a": {"count": count, "per_throw": True}}}
    [(_, told)] = rules_complaints(replace(rules, rounds={"mine": convert(keys, Round)}, order=()), content)
    assert told.endswith("try seconds-out") == is_offered


def test_an_order_lists_each_round_once_and_a_misspelt_round_is_one_fault(content, faults):
    first, *rest = rules_of(content).rounds
    assert faults(order=()) == faults(order=(*rest, first)) == []
    for order in (rest, (first, first, *rest), ("frist", *rest), ("extra", first, *rest)):
        assert faults(order=tuple(order)) == ["order"]


def test_a_category_needs_a_statistic_or_a_mix_of_those_that_exist(content, faults):
    def with_category(**keys):
        return faults(categories=rules_of(content).categories | {"X": Category("Mine", **keys)})

    assert with_category(statistic="space") == with_category(mix={"space": 1}) == []
    assert with_category() == with_category(statistic="spice") == ["categories.X.statistic"]
    assert with_category(mix={"spice": 1}) == ["categories.X.mix.spice"]
