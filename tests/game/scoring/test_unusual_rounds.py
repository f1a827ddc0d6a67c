"""A pack's own ladder, and a round of a single element, are scored sensibly."""

from msgspec.structs import replace

from game.scoring.judging import score_of
from tests.support import bot_round


def test_a_ladders_rungs_share_its_technical_points(pack, yoyo):
    rungs = '[{name = "A", element = "trapeze"}, {name = "B", element = "eli-hop"}]'
    rules = f'extends = "sport-ladder"\n[rounds.ladder]\ntechnical = 100\n[rounds.ladder.ladder]\nrungs = {rungs}'
    mod = pack({"rules/short.toml": rules})
    assert yoyo("run", "--pack", mod, "--rules", "short", "--round", "ladder")["final"] == 100


def test_one_element_over_and_over_is_marked_as_a_thin_routine(content):
    repeater = replace(content.bots["pro"], variety=-1.0, timing_error=0.0)
    elements = {name: each for name, each in content.elements.items() if name == "two-hand-loops" or not each.clicks}
    simulation = bot_round(replace(content, elements=elements), repeater, division="2A")
    assert sum(credit.landing.clicks > 0 for credit in simulation.log.credits) >= 20
    assert score_of(simulation, "bot").evaluation < 8
