from itertools import cycle, islice

import pytest
from msgspec.structs import replace

from components.command import ticks
from components.definitions.counts import Count
from components.events import ALIKE, OVERUSED
from game.choices import Choices
from game.packs.linking import family_of
from game.performer.bots.choosing import TO_REGENERATE, Choosing, Taste
from game.performer.bots.saving import savings_for
from game.performer.pay import Prices, would_pay
from game.performer.routes import Spot
from game.performer.trials import routes_for
from game.scoring.costs import costliest
from game.scoring.judging import record_of, score_of
from systems.counting import counted
from systems.freshness import Seen
from systems.statistics import measure
from tests.support import built
from tests.systems.test_judging import landing, shown_to, with_rules
from tools.flow import best_passage, played, thirds

TRAPEZE = Spot("Y+ F+", "side")


def judged(content, names, **setup):
    apart = ticks(55) // len(names)
    landings = (landing(name, apart * at, content.elements[name].clicks, size=0.1) for at, name in enumerate(names))
    return shown_to(content, *landings, **setup)


def singles(content, *families):
    """Return the 1A elements of these families that are no combos, with those that are least alike first."""
    own = {name: each for name, each in content.elements.items() if each.division == "1A" and not each.parts}
    names = [name for name, each in own.items() if each.family in families and each.clicks]
    return list(dict.fromkeys([*{own[name].look: name for name in names}.values(), *names]))


def way_from(content, here, history=(), spin=30.0, music=30.0):
    rules = content.rules["iyyf-2026"]
    taste = Taste(content, routes_for(content, [], Choices()), content.bots["pro"], rules.clicks, "1A")
    return Choosing(taste, Seen(content.elements, rules, None, "1A", history), spin, music, 0).best_way(here)


@pytest.mark.parametrize(
    ("name", "tags", "family"),
    [
        ("eli-hop", ("hop",), "hop"),
        ("eli-hop", ("hop", "underpass"), "tech"),
        ("pop-to-triple", ("hop",), "tech"),
        ("eli-hop", ("whip",), "slack"),
        ("regeneration", ("loop",), "bind"),
        ("inside-loop", ("loop",), "loop"),
        ("eli-hop", (), "other"),
    ],
)
def test_an_element_with_no_family_gets_one_from_its_tags(content, name, tags, family):
    assert family_of(replace(content.elements[name], tags=tags, family=None), content) == family
    assert family_of(replace(content.elements[name], tags=tags, family="own"), content) == "own"


def test_the_list_of_elements_gives_every_family(yoyo):
    families = {each["id"]: each["family"] for each in yoyo("list", "elements")["items"]}
    assert all(families.values())
    assert families["eli-hop"] == "hop"


def test_a_twin_in_the_other_plane_earns_less(content):
    twinned = replace(
        content, elements=content.elements | {"twin": replace(content.elements["eli-hop"], plane="front")}
    )
    credits = judged(twinned, ["eli-hop", "twin"]).log.credits
    assert [(each.worth, each.note) for each in credits] == [(1, ""), (0.6, ALIKE)]


def test_a_family_pays_less_the_more_it_is_used_unless_the_round_asks_for_it(content):
    plain, hops = with_rules(content, clicks={"alike": 1.0}), singles(content, "hop")[:21]
    credits = judged(plain, hops).log.credits
    shares = [each.worth / each.landing.clicks for each in credits]
    assert (shares[4], shares[5], shares[20], credits[5].note) == (1, pytest.approx(0.95), pytest.approx(0.2), OVERUSED)
    mode = judged(content, hops, rules="hops-only", round="hops")
    assert OVERUSED not in {each.note for each in mode.log.credits}


def test_a_final_of_hops_loses_to_a_mixed_one_of_fewer_clicks(content):
    hops = list(islice(cycle(singles(content, "hop")), 120))
    families = [singles(content, family) for family in ("hop", "roll", "mount", "tech")]
    mixed = [name for names in zip(*families, strict=False) for name in names][:60]
    raw, paid, variety = [], [], []
    for names in (hops, mixed):
        simulation = judged(content, names, round="final")
        state, log = simulation.round_state, simulation.log
        raw.append(sum(each.landing.clicks for each in log.credits))
        paid.append(sum(each.worth for each in log.credits))
        readings = measure(log, simulation.music, state.rules, state.round, content.elements, "1A")
        variety += [(value, why) for name, value, why in readings if name == "variety"]
    assert raw[0] > raw[1]
    assert 2 * paid[0] < paid[1]
    assert variety[0][0] < 0.25 < 0.7 < variety[1][0]
    assert "100% of landings were in the hop family" in variety[0][1]


def test_the_sheet_names_the_overused_family(content):
    simulation = judged(content, singles(content, "hop")[:20])
    state = simulation.round_state
    costs = costliest(content, state.rules, state.round, simulation.log, score_of(simulation, ""))
    assert "Too many tricks of one family: hop" in [cost.words for cost in costs]


def test_what_is_offered_is_what_the_judges_pay(content):
    names = [*singles(content, "hop")[:25], *singles(content, "roll", "hop")[:12], "eli-hop", "eli-hop"]
    simulation = judged(content, names)
    paid = sum(each.worth for each in simulation.log.credits[15:])
    assert would_pay(simulation.round_state, names[:15], *names[15:]) == pytest.approx(paid)
    prices = Prices(simulation.round_state)
    assert prices.would_pay([], *names[15:]) > prices.would_pay(list(names[:15]), *names[15:]) == pytest.approx(paid)


def test_families_can_be_counted_and_narrow_a_count(content):
    record = record_of(judged(content, [*singles(content, "hop")[:2], *singles(content, "slack")[:1]]))
    assert [counted(each, record) for each in (Count(count="families"), Count(family="hop"))] == [2, 2]


def test_a_mode_pays_by_family_and_an_unknown_family_is_refused(pack, yoyo):
    rules = 'extends = "iyyf-2026"\nname = "Mine"\n[rounds.wildcard]\nseconds = 12\nuntagged = 0\nfamilies.{} = 2\n'
    families = {each["id"]: each["family"] for each in yoyo("list", "elements")["items"]}
    words = ("--rules", "mine", "--round", "wildcard", "--bot", "pro")
    result = yoyo("run", "--pack", pack({"rules/mine.toml": rules.format("roll")}), *words)
    assert {families[each["id"]] for each in result["elements"] if each.get("worth")} == {"roll"}
    assert "'roll'" in yoyo("run", "--pack", pack({"rules/mine.toml": rules.format("rolls")}), *words, code=2)


def test_a_bot_prefers_a_long_trick_that_pays_more_for_its_time(content):
    hop = replace(content.elements["eli-hop"], lasts=1.0, hangs=0.0)
    ways = {name: each for name, each in content.elements.items() if not each.clicks}
    hops = {f"hop-{number}": replace(hop, family=f"kind-{number}") for number in range(5)}
    long = replace(hop, clicks=6, lasts=4.0, family="speed")
    assert "long" in way_from(replace(content, elements=ways | hops | {"long": long}), TRAPEZE)


def test_a_bot_that_is_short_of_spin_regenerates_unless_that_is_stale_or_the_music_is_ending(content):
    element = content.elements["regeneration"]
    ways = {name: each for name, each in content.elements.items() if not each.clicks}
    few, here = replace(content, elements=ways | {"regeneration": element}), Spot(element.start, "front")
    assert way_from(few, here, spin=TO_REGENERATE)[:1] == ("regeneration",)
    assert not way_from(few, here, spin=TO_REGENERATE - 0.1)
    assert not way_from(few, here, ["regeneration"], spin=TO_REGENERATE)
    assert not way_from(few, here, spin=TO_REGENERATE, music=0.5)


def test_a_bot_saves_tricks_only_in_a_long_round_and_its_last_third_pays(content):
    routes = routes_for(content, [], Choices())
    assert not any(savings_for(built(content, round="prelim").round_state, routes, 0))
    first, _, last = thirds(played(content, "4A", 0))
    assert last >= 0.7 * first > 0


def test_the_best_passage_is_the_busiest_four_bars():
    assert best_passage([0, *range(ticks(20), ticks(40), ticks(0.5))]) == 2
