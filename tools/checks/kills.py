"""`python -m tools.checks.kills [COUNT] [SEED]` kills a career round at random moments, and checks what is recovered.

A bot plays the first event of the career in a child process, a frame at a time, and reports each frame that it would
have drawn. The recovered turn is compared with giving up. This needs a system that can fork.
"""

import os
import random
import signal
import sys
import tempfile
import time
import traceback
from array import array
from typing import NamedTuple

from msgspec.structs import replace

from components.command import TICK_RATE
from game.career.events import enter_event, event_key
from game.contest.turn_log import TurnLog
from game.packs.loading import plain_content
from game.performer.bots.bot import BotPlayer
from game.play.contest import ContestRun
from game.play.performance import Motionless, Performance
from game.play.profile import Profile
from game.scoring.judging import score_of

FRAME = 1 / 60  # s
FRAME_TICKS = round(FRAME * TICK_RATE)


class Kill(NamedTuple):
    drawn: int  # ticks that the player had seen
    recovered: int  # ticks
    final: float | None  # None if the turn can be taken again
    results: int  # lines in the journal


def enter() -> tuple[ContestRun, Performance]:
    content = plain_content()
    name, career = next(iter(content.careers.items()))
    event_id, event = next(iter(career.events.items()))
    contest = enter_event(content, event_key(name, event_id), replace(event, field=()), {"You": "1"})
    run = ContestRun(Profile(print), content, contest)
    turn = run.begin_turn()
    turn.session.performer = BotPlayer(turn.session.simulation, content.bots["club"], 0)
    return run, turn


def play(report: int) -> None:
    run, turn = enter()
    while turn.session.round_state.phase != "over" and turn.session.recording:
        turn.advance(FRAME)
        os.write(report, array("i", [turn.session.recording.ticks]))
    run.hand_in(turn)


def killed(after_ticks: int, delay: float) -> Kill:
    """Kill the game `delay` seconds after it has drawn this tick, and open its folder again."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            play(writing)
        except BaseException:
            traceback.print_exc()
        os._exit(0)  # The child must never return into its parent's code, which would delete the folder.
    os.close(writing)
    drawn = array("i", [0])
    with os.fdopen(reading, "rb") as reports:
        while drawn[-1] < after_ticks:
            if not (report := reports.read(drawn.itemsize)):
                sys.exit(f"The game ended at tick {drawn[-1]}, before it could be killed at tick {after_ticks}.")
            drawn.frombytes(report)
        time.sleep(delay)
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        drawn.frombytes(reports.read())
    profile = Profile(lambda _: None)
    contest = profile.contests.all()[0]
    log = TurnLog(profile.folder, contest, profile.saver).read()
    recovered = sum(1 for _ in log[1]) if log else drawn[-1]
    ContestRun(profile, plain_content(), contest)
    results = profile.journal.results
    return Kill(drawn[-1], recovered, results[0].final if results else None, len(results))


def giving_up(moments: set[int]) -> tuple[dict[int, float | None], int]:
    """Return the score for giving up at each of these ticks, and the length of the round."""
    session, finals = enter()[1].session, dict[int, float | None]()
    while session.recording:
        if (tick := session.recording.ticks) in moments:
            fork, still = session.simulation.fork(), Motionless(session.round_state.command)
            while fork.round_state.phase != "over":
                fork.step(still.command())
            finals[tick] = None if session.round_state.phase == "count-in" else score_of(fork, "").final
        if session.round_state.phase == "over":
            break
        session.tick()
    return finals, tick


def main(count: int = 200, seed: int = 0) -> bool:
    chance, kills = random.Random(seed), []
    with tempfile.TemporaryDirectory() as folder:
        os.environ["YOYO_HOME"] = f"{folder}/whole"
        length = giving_up(set())[1]
        for number in range(count):
            os.environ["YOYO_HOME"] = f"{folder}/{number}"
            is_late = number % 10 == 0  # One kill in ten comes while the result is being saved.
            after, delay = (length, 0.3) if is_late else (chance.randrange(1, length), 0.002)
            kills.append(killed(after, chance.uniform(0, delay)))
        os.environ["YOYO_HOME"] = f"{folder}/given-up"
        finals = giving_up({each.recovered for each in kills})[0]
    lost, ahead = (max(sign * (each.drawn - each.recovered) for each in kills) for sign in (1, -1))
    unlike = sum(each.final != finals[each.recovered] for each in kills)
    twice = sum(each.results > 1 for each in kills)
    print(f"{count} kills lost at most {max(0, lost)} ticks, and kept at most {ahead} that were not yet drawn.")
    print(f"{unlike} scored differently from giving up, and {twice} were counted twice.")
    return lost <= 0 and ahead <= FRAME_TICKS + 1 and not unlike and not twice


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))
