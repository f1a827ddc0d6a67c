"""Makes the README's picture and film from a bot's Final: `python -m tools.poster`."""

import os
import tempfile
from argparse import ArgumentParser
from pathlib import Path

from components.command import TICK_RATE
from components.events import Credited
from game.cli.main import main
from game.replay.container import read
from game.replay.exporting.highlights import best_landings
from game.replay.playback import Playback

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
SEED, FILM_SECONDS = 4, 5.0


def busiest_mount(playback: Playback) -> float:
    """Return the time, in seconds, just after the landing that has the most string to show."""
    ticks = [tick + 6 for tick, *_, event in playback.moments if isinstance(event, Credited) and event.worth >= 2]

    def spectacle(tick: int) -> tuple[int, float]:
        pose = playback.pose(tick)
        return min(4, len(pose.yoyos[0].contacts)), pose.hands[1].position.x - pose.hands[0].position.x

    return max(ticks, key=spectacle) / TICK_RATE


if __name__ == "__main__":
    ArgumentParser(description=__doc__).parse_args()  # so that --help rewrites no files
    with tempfile.TemporaryDirectory() as os.environ["YOYO_HOME"]:
        file = Path(os.environ["YOYO_HOME"]) / "final.yoyo"
        main(["run", "--round", "final", "--bot", "pro", "--seed", str(SEED), "--save", str(file)])
        final = Playback(read(file))
        still, end = busiest_mount(final), best_landings(final)[-2] / TICK_RATE + 1
        main(["export", str(file), str(PICTURES / "stage.png"), "--from", str(still), "--to", str(still + 1)])
        span = ["--from", str(end - FILM_SECONDS), "--to", str(end)]
        main(["export", str(file), str(PICTURES / "play.gif"), *span, "--no-hud", "--quality", "high"])
