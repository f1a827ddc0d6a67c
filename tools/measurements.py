"""Measures how the game plays with simulated players, for the docs: `python -m tools.measurements`."""

from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from statistics import fmean
from typing import get_args

from msgspec.structs import replace

from components.command import ticks
from components.definitions.elements import Division
from components.definitions.players import Bot
from components.events import Credited, Landed, Missed
from components.yoyo import OUT
from game.choices import Choices, complete
from game.contest.rivals import play_round
from game.performer.bots.bot import BotPlayer, steadiest_bot
from game.performer.by_hand.manual import Manual
from game.performer.guided import Guided
from game.performer.pilot import Pilot
from game.performer.trials import varied
from game.scoring.judging import score_of
from game.staging import build
from systems.chance import normal
from tests.support import random_commands
from tools.base_pack import CONTENT, DAWDLE

TRIALS, SEEDS = 100, 20
FIRST_MOUNT = "trapeze"
TIMED = (FIRST_MOUNT, "eli-hop", "double-or-nothing", "triple-or-nothing", "pop-n-fresh", "black-hops")


def timed_catch(name: str, seed: int, error: float) -> bool:
    """Say whether the element lands when its own inputs have a normal timing error of `error` seconds."""
    content, setup, power = varied(CONTENT, complete(CONTENT, Choices()), 0.15, seed)
    pilot = Pilot(build(content, setup))
    pilot.follow(pilot.routes.itinerary([name]).way, power)
    while len(pilot.planner.picks) > 1:
        pilot.simulation.step(pilot.command())
    guided, landed = Guided(pilot.simulation, pilot=pilot), False
    while pilot.planner.is_busy:
        due = guided.timing.next
        if due and pilot.round_state.tick >= due.tick + ticks(error * normal(seed, len(guided.timing.marks))):
            guided.timing.play(due)
        landed |= any(isinstance(e, Landed) and e.element == name for e in pilot.simulation.step(guided.command()))
    return landed


def guided_row(name: str) -> str:
    rates = [sum(timed_catch(name, seed, error) for seed in range(TRIALS)) for error in (0.02, 0.05)]
    return f"Guided {name}, window {CONTENT.elements[name].catch_window} s: {rates[0]} at 20 ms, {rates[1]} at 50 ms"


def assisted_row(error: float) -> str:
    landed = 0
    for seed in range(TRIALS):
        content, setup, power = varied(CONTENT, complete(CONTENT, Choices()), 0.15, seed)
        manual = Manual(build(content, setup), assisted=True)
        manual.pilot.follow([CONTENT.feel.throws.throw_side], power)
        spread = error / manual.pilot.string.length
        x, y = (home + spread * normal(seed, axis) for axis, home in enumerate(manual.aids.free_home))
        manual.free_place, manual.free_finger, manual.catch_run = (x, y), True, -1
        events = [event for _ in range(ticks(3)) for event in manual.pilot.simulation.step(manual.command())]
        landed += any(isinstance(event, Landed) and event.element == FIRST_MOUNT for event in events)
    return f"Assisted {FIRST_MOUNT}, {error * 100:.0f} cm of hand error: {landed}"


def bot_row(label: str, style: Bot, round_: str = "prelim", seeds: int = SEEDS) -> str:
    setups = [complete(CONTENT, Choices(round=round_, seed=seed)) for seed in range(seeds)]
    rounds = [play_round(CONTENT, setup, style, seed, recorded=False).simulation for seed, setup in enumerate(setups)]
    scores = [score_of(simulation, label) for simulation in rounds]
    counts = [sum(credit.landing.clicks > 0 for credit in simulation.log.credits) for simulation in rounds]
    nets = [sum(c.worth for c in each.log.credits) - len(each.log.misses) for each in rounds]
    finals, music = [score.final for score in scores], fmean(score.marks["MU1"] for score in scores)
    return (
        f"{label}, {round_}: final {fmean(finals):.1f} ({min(finals):.1f} to {max(finals):.1f}), "
        f"elements {fmean(counts):.1f} (fewest {min(counts)}), "
        f"net clicks {fmean(nets):.1f} (most {max(nets):.1f}), Choreography {music:.1f}"
    )


def flow_row(division: str, round_: str, seeds: int = 10) -> str:
    """Describe how the steadiest bot's scoring is spread through the round, and how long the yo-yo hangs still."""
    rows = []
    for seed in range(seeds):
        simulation = build(CONTENT, complete(CONTENT, Choices(round=round_, division=division, seed=seed)))
        bot, yoyo, still = BotPlayer(simulation, steadiest_bot(CONTENT), seed), simulation.yoyos[0], 0
        while simulation.round_state.phase != "over":
            simulation.step(bot.command())
            still += yoyo.state == OUT and yoyo.velocity.length() < DAWDLE
        length = ticks(CONTENT.rules[CONTENT.feel.defaults.rules].rounds[round_].seconds)
        credits = simulation.log.credits
        thirds = [sum(each.worth for each in credits if 3 * each.landing.tick // length == third) for third in (0, 2)]
        pace = sum(each.worth > 0 for each in credits) * ticks(60) / length
        rows.append((score_of(simulation, "").final, pace, *thirds, still / length))
    final, pace, first, last, hanging = map(fmean, zip(*rows, strict=True))
    return (
        f"{division} {round_}: final {final:.1f}, {pace:.1f} scoring elements a minute, "
        f"last third {last / first:.0%} of the first, under {DAWDLE} m/s for {hanging:.1%}"
    )


def random_row() -> str:
    simulation, earned, missed = build(CONTENT, complete(CONTENT, Choices())), 0.0, 0
    for command in islice(random_commands(1), ticks(600)):  # type: ignore[no-untyped-call]
        for event in simulation.step(command):
            earned += event.worth if isinstance(event, Credited) else 0
            missed += isinstance(event, Missed)
    return f"Random hands, a minute: {earned / 10:.1f} clicks earned, {missed / 10:.1f} misses"


if __name__ == "__main__":
    best = steadiest_bot(CONTENT)
    bots = CONTENT.bots | {"repeating": replace(best, variety=-1.0)}
    with ProcessPoolExecutor() as pool:
        jobs = [pool.submit(guided_row, name) for name in TIMED]
        jobs += [pool.submit(assisted_row, error) for error in (0.02, 0.05)] + [pool.submit(random_row)]
        jobs += [pool.submit(bot_row, *bot) for bot in bots.items()]
        jobs += [pool.submit(flow_row, division, "prelim") for division in get_args(Division)]
        jobs += [pool.submit(flow_row, "1A", "final")]
        for job in jobs:
            print(job.result(), flush=True)
