"""`Workers` runs jobs in other processes. It can be stopped at any moment, and survives the death of any process.

Each process has its own pair of pipes, and its own thread here to serve them. No lock or queue is shared
with a process, so killing one can leave nothing half taken: its thread merely reads the end of a pipe.
The pools of the standard library, loky and pebble do share them, and so can hang when they are stopped
or when a worker dies.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, Generic, Self, TypeVar

from game.background.worker import FAILED, PROGRESS
from game.errors import UserError

T = TypeVar("T")
MOST_DEATHS = 3  # When this many processes have died during one job, the job itself is taken to be the cause.


class Job(Future[T], Generic[T]):
    """A Job is a Future whose `progress` holds the share done and the short note that the job last reported."""

    progress: tuple[float, str] = (0.0, "")

    def has_result(self) -> bool:
        return self.done() and not self.cancelled() and self.exception() is None


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """This pool runs jobs, each a picklable function with picklable arguments. A job may be run more than once."""

    def __init__(self, count: int = 1) -> None:
        self._count, self._threads = count, 0
        self._waiting: SimpleQueue[tuple[Job[Any], bytes] | None] = SimpleQueue()
        self._lock = Lock()  # This guards the two fields below, and is never held while waiting for a process.
        self._processes: set[subprocess.Popen[bytes]] = set()
        self._is_stopped = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def submit(self, work: Callable[..., T], *arguments: object) -> Job[T]:
        job: Job[T] = Job()
        if self._is_stopped:
            job.cancel()
            return job
        self._waiting.put((job, pickle.dumps((work, arguments))))
        if self._threads < self._count:
            self._threads += 1
            Thread(target=self._serve, name="workers", daemon=True).start()
        return job

    def stop(self) -> None:
        """Cancel every unfinished job, and return at once."""
        with self._lock:
            self._is_stopped = True
            for process in self._processes:
                process.kill()
        for _ in range(self._threads):
            self._waiting.put(None)

    def process_ids(self) -> list[int]:
        with self._lock:
            return [process.pid for process in self._processes]

    def _serve(self) -> None:
        process = None
        while (waiting := self._waiting.get()) is not None:
            job, request = waiting
            deaths = 0
            while not job.done():
                try:
                    process = process or self._spawn()
                    if process is None:
                        job.cancel()
                    else:
                        _run_job(process, request, job)
                except Exception as error:  # a broken pipe, or whatever half a reply unpickles to
                    cause, process, deaths = self._kill(process) or error, None, deaths + 1
                    if deaths == MOST_DEATHS and not self._is_stopped:
                        job.set_exception(UserError(f"a background process failed {deaths} times running ({cause})"))
        self._kill(process)

    def _spawn(self) -> "subprocess.Popen[bytes] | None":
        """Start a fresh interpreter, which does not run the caller's main module again. Return None once stopped."""
        if self._is_stopped:
            return None
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", "from game.background.worker import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,  # Ctrl+C is for the game to deal with
        )
        with self._lock:
            self._processes.add(process)
            if self._is_stopped:
                process.kill()
        return process

    def _kill(self, process: "subprocess.Popen[bytes] | None") -> str:
        """Kill a process, and return a description of how it ended."""
        if process is None:
            return ""
        with self._lock:
            self._processes.remove(process)
        with suppress(OSError), process:  # leaving closes its pipes, which may be broken, and reaps it
            process.kill()
        return f"exit code {process.wait()}"


def _run_job(process: "subprocess.Popen[bytes]", request: bytes, job: Job[Any]) -> None:
    assert process.stdin is not None and process.stdout is not None
    pickle.dump(request, process.stdin)
    process.stdin.flush()
    while (reply := pickle.load(process.stdout))[0] == PROGRESS:
        job.progress = reply[1]
    if reply[0] == FAILED:
        job.set_exception(reply[1])
    else:
        job.set_result(reply[1])
