"""This module finds a run that reaches each goal, and checks that standing still gains nothing."""

from collections.abc import Sequence

from components.definitions.careers import CareerEvent
from components.definitions.content import Content
from game.background.workers import Workers
from game.career.events import last_round
from game.career.goals import is_reached, open_goals
from game.choices import Setup, complete
from game.contest.rivals import play_round
from game.errors import look_up
from game.packs.loading import plain_content
from game.performer.bots.bot import steadiest_bot
from game.play.performance import Motionless
from game.scoring.judging import record_of, score_of
from game.simulation import Simulation
from game.staging import build

MOST_RUNS = 24


def all_events(content: Content) -> list[CareerEvent]:
    return [event for career in content.careers.values() for event in career.events.values()]


def setups_for(content: Content, name: str) -> list[Setup]:
    """Return the rounds of a goal's event or, for an open goal, the three most promising rounds that it suits."""
    is_open, found = name in open_goals(content), []
    for event in (each for each in all_events(content) if is_open or name in each.goals):
        last = last_round(content, event)
        found += [complete(content, last.choices(round=round_)) for round_ in reversed(event.rounds)]

    def promise(setup: Setup) -> tuple[bool, bool, float]:
        rules = content.rules[setup.rules]
        round_ = rules.rounds[str(setup.round)]
        return setup.division != "1A", rules.mode or round_.ladder is not None, abs(round_.seconds - 90)

    suited = (each for each in found if content.goals[name].suits(each.rules, each.division))
    return sorted(suited, key=promise)[:3] if is_open else found


def standing_still(content: Content, setup: Setup) -> Simulation:
    simulation = build(content, setup)
    hands = Motionless(simulation.round_state.command)
    while simulation.round_state.phase != "over":
        simulation.step(hands.command())
    return simulation


def proof_of(name: str) -> str | None:
    """Describe a run that reaches the goal, by the best bot or one of the steadiest rivals, or return None."""
    content = plain_content()
    goal, setups = look_up("goal", content.goals, name), setups_for(content, name)
    steady = sorted(content.rivals.values(), key=lambda each: each.timing_error)[:2]
    styles = [steadiest_bot(content)] * 3 + steady
    yoyos = [name for name, each in content.yoyos.items() if not each.responsive]
    for seed in range(MOST_RUNS):
        setup, style = setups[seed % 2 * (seed // 2) % len(setups)], styles[seed % len(styles)]
        if seed >= MOST_RUNS // 2 and setup.division == "1A":  # A player who is stuck tries another yo-yo.
            setup = complete(content, setup.choices(yoyo=yoyos[seed % len(yoyos)]))
        needs = () if seed % 4 == 2 else goal.needs  # Some goals come more easily to a bot that plays as it likes.
        if is_reached(goal, record_of(play_round(content, setup, style, seed, False, goals=needs).simulation)):
            return f"{style.name}, seed {seed}, in {setup.rules} {setup.round}"
    return None


def idle_gains(event: CareerEvent) -> list[str]:
    """Return the goals, and the holders of the medals, that a player gains by standing still in the event."""
    content = plain_content()
    simulation = standing_still(content, last_round(content, event))
    goals = [name for name, goal in content.goals.items() if is_reached(goal, record_of(simulation))]
    return goals + [medal.by for medal in event.medals if score_of(simulation, "").final >= medal.score]


def prove(workers: Workers, names: Sequence[str]) -> bool:
    content = plain_content()
    proofs = {name: workers.submit(proof_of, name) for name in names or content.goals}
    idle = [workers.submit(idle_gains, event) for event in (() if names else all_events(content))]
    for name, job in proofs.items():
        print(f"{name}: {job.result() or 'NOT REACHED'}", flush=True)
    gains = [gain for job in idle for gain in job.result()]
    reached = sum(bool(job.result()) for job in proofs.values())
    print(f"{reached} of {len(proofs)} reached; standing still gains {gains}")
    return reached == len(proofs) and not gains
