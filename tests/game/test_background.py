import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import CancelledError
from pathlib import Path
from random import Random

import pytest

from game.background.worker import NICENESS, report
from game.background.workers import MOST_DEATHS, Workers
from game.choices import Choices, complete
from game.contest.rivals import Heat, draw_field, take_turn
from game.errors import UserError
from game.packs.faults import BrokenPack, Fault
from tests.support import POSIX_ONLY, ROOT


def until(is_true):
    """Wait until a condition holds. If it never does, the test's own time limit ends the wait."""
    while not is_true():
        time.sleep(0.002)


def is_alive(process_id):
    try:
        os.kill(process_id, 0)
    except ProcessLookupError:
        return False
    return True


def report_and_linger():
    report(0.5, "half")
    time.sleep(1000)


def die_until(marker, lives):
    with marker.open("a") as file:
        file.write("x")
    return "done" if len(marker.read_text(encoding="utf-8")) > lives else os._exit(9)


def fail_unpicklably():
    raise ValueError("odd", lambda: None)


def fail_to_load():
    raise BrokenPack([Fault("a.toml", "odd")])


@pytest.fixture
def workers():
    with Workers() as started:
        yield started


def test_results_and_errors_come_back_and_what_a_job_prints_does_no_harm(workers):
    noisy, odd, broken = workers.submit(print, "noise"), workers.submit(fail_unpicklably), workers.submit(fail_to_load)
    assert (noisy.result(), workers.submit(pow, 2, 5).result()) == (None, 32)
    assert "ValueError: ('odd'" in str(odd.exception())
    assert broken.exception().faults == [Fault("a.toml", "odd")]


def test_a_job_finds_standard_input_empty_because_orders_come_another_way(workers):
    """A thread that is blocked on standard input makes importing numpy hang on Windows."""
    assert os.path.samestat(workers.submit(os.fstat, 0).result(), Path(os.devnull).stat())
    assert workers.submit(os.read, 0, 1).result() == b""


@POSIX_ONLY
def test_a_worker_has_a_lower_priority_than_the_game(workers):
    assert workers.submit(os.nice, 0).result() == min(19, os.nice(0) + NICENESS)


@POSIX_ONLY
def test_stopping_cancels_the_job_under_way_those_that_wait_and_any_later_one(workers):
    jobs = [workers.submit(report_and_linger) for _ in range(2)]
    until(lambda: jobs[0].progress == (0.5, "half"))
    (process,) = workers.process_ids()
    workers.stop()
    for job in (*jobs, workers.submit(int)):
        with pytest.raises(CancelledError):
            job.result()
    until(lambda: not is_alive(process))


@pytest.mark.parametrize("deaths", [MOST_DEATHS - 1, MOST_DEATHS])
def test_a_job_is_tried_again_until_it_seems_to_be_what_kills_its_process(workers, tmp_path, deaths):
    fatal, after = workers.submit(die_until, tmp_path / "lives", deaths), workers.submit(pow, 2, 5)
    if deaths < MOST_DEATHS:
        assert fatal.result() == "done"
    else:
        with pytest.raises(UserError, match="exit code 9"):
            fatal.result()
    assert after.result() == 32


def test_a_worker_ends_with_the_game_even_in_the_middle_of_a_job():
    script = """
import os, time
from game.background.workers import Workers
workers = Workers()
workers.submit(int).result()
workers.submit(time.sleep, 1000)
time.sleep(0.1)
os.kill(os.getpid(), 9)
"""
    # The worker inherits this pipe, so it is only closed when both have gone.
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, stderr=subprocess.PIPE).stderr == b""


def test_a_program_with_no_main_guard_can_run_rivals(tmp_path):
    program = tmp_path / "program.py"
    program.write_text("from game.cli.main import main\nmain('run --round wildcard --rivals 1 --json'.split())")
    assert subprocess.check_output([sys.executable, program], text=True).count("standings") == 1


@pytest.fixture
def wildcard(content):
    return content, complete(content, Choices(round="wildcard")), draw_field(content, 3, ["1A"], 0)


def test_heats_stopped_at_any_moment_leave_nothing_behind(wildcard):
    """This is a short form of tools/soak.py, which stops five hundred heats."""
    chance, threads = Random(1), set(threading.enumerate())
    for _ in range(25):
        heat = Heat(*wildcard, recorded=True, workers=chance.choice([1, 2]))
        time.sleep(chance.choice([0, 0.02, 0.5]) * chance.random())
        heat.stop()
        until(lambda: set(threading.enumerate()) <= threads)
        assert heat.is_over
        assert heat.workers.process_ids() == []


@POSIX_ONLY
def test_killing_a_worker_costs_only_the_turn_that_it_was_playing(wildcard):
    content, setup, field = wildcard
    heat = Heat(*wildcard, recorded=False)
    until(heat.finished)
    first = heat.finished()[0]
    os.kill(heat.workers.process_ids()[0], signal.SIGKILL)
    turns = heat.wait()
    assert turns[0] is first
    assert turns == [take_turn(content, setup, entrant, recorded=False) for entrant in field]
