"""Compares the simulated people in a Prelim: `python -m tools.people [FIRST_SEED [SEEDS]]`."""

from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import fmean

from msgspec.structs import replace

from components.definitions.combos import KIT_SIZE
from game.choices import Choices, complete
from game.performer.bots.bot import BotPlayer
from game.performer.kit import is_combo_waiting
from game.scoring.judging import score_of
from game.staging import build
from tools.base_pack import CONTENT, seed_parser

PERSON, CARELESS = "human", "masher"
ORDERS = [tuple(range(KIT_SIZE)), *(tuple(Random(seed).sample(range(KIT_SIZE), KIT_SIZE)) for seed in range(5))]


class InOrder(BotPlayer):
    """This player flicks the slots in a fixed order, and moves on only when a flick has queued its combo."""

    order: tuple[int, ...] = ()
    played = 0

    def slot_to_flick(self, number: int) -> int | None:
        return self.order[self.played % len(self.order)]

    def _work_the_kit(self) -> None:
        was_waiting = is_combo_waiting(self.pilot)
        super()._work_the_kit()
        self.played += is_combo_waiting(self.pilot) and not was_waiting


def prelim(bot: str, seed: int, routine: str = "", order: tuple[int, ...] = ()) -> tuple[float, float, float]:
    """Return the score, the misses, and the percentage of the round for which the yo-yo hung between elements."""
    simulation = build(CONTENT, complete(CONTENT, Choices(round="prelim", seed=seed)))
    player = (InOrder if order else BotPlayer)(simulation, CONTENT.bots[bot], seed, CONTENT.routines.get(routine))
    if isinstance(player, InOrder):
        player.order = order
    state, idle = simulation.round_state, []
    while state.phase != "over":
        simulation.step(player.command())
        if state.phase != "count-in":
            idle.append(player.pilot.planner.pick is None and not player.pilot.string.wound)
    return score_of(simulation, "").final, len(simulation.log.misses), 100 * fmean(idle)


def best_order() -> tuple[int, ...]:
    """Return the order in which PERSON plays the kit with perfect timing. A player could learn it by heart."""
    simulation = build(CONTENT, complete(CONTENT, Choices(round="prelim")))
    player, slots = BotPlayer(simulation, replace(CONTENT.bots[PERSON], timing_error=0.0), 0), []
    while simulation.round_state.phase != "over":
        simulation.step(player.command())
        if (pick := player.pilot.planner.pick) and pick.opens:
            slots.append(player.guided.kit.index(pick.opens))
    return tuple(dict.fromkeys((*slots, *range(KIT_SIZE))))


def row(seeds: range, bot: str, routine: str = "", order: tuple[int, ...] = ()) -> str:
    score, misses, idle = map(fmean, zip(*(prelim(bot, seed, routine, order) for seed in seeds), strict=True))
    label = f"{bot} {routine}{''.join(str(slot + 1) for slot in order)}".strip()
    return f"{label}: {score:.1f} points, {misses:.1f} misses, idle for {idle:.0f}%"


if __name__ == "__main__":
    asked = seed_parser(__doc__, 20).parse_args()
    seeds = range(asked.first_seed, asked.first_seed + asked.seeds)
    music = CONTENT.feel.defaults.music
    charts = [name for name, plan in CONTENT.routines.items() if plan.music == music and plan.round]
    with ProcessPoolExecutor() as pool:
        jobs = [pool.submit(row, seeds, bot) for bot in CONTENT.bots]
        jobs += [pool.submit(row, seeds, PERSON, chart) for chart in charts]
        jobs += [pool.submit(row, seeds, CARELESS, "", order) for order in (*ORDERS, best_order())]
        for job in jobs:
            print(job.result(), flush=True)
