"""Composes the base pack's routines, a chart for each track and level: `python -m tools.tuning.routines`.

Run it when elements, tracks or the physics have changed. A better player is given a longer round.
"""

from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from itertools import product

from msgspec.structs import replace

from components.definitions.players import Level
from game.choices import Choices, complete
from game.packs.loading import BASE
from game.routines.drafting import compose
from game.routines.files import routine_bytes
from game.routines.fitting import setup_of
from game.routines.predicting import Prediction
from tools.base_pack import CONTENT

MOST_DRAFTS = 10  # The first whose steps all land is kept.


def ship(music: str, level: Level) -> str:
    bot, round_ = CONTENT.feel.charts[level].bot, CONTENT.feel.charts[level].round
    style, track = CONTENT.bots[bot], CONTENT.music[music]
    for seed in range(1, MOST_DRAFTS + 1):
        setup = complete(CONTENT, Choices(round=round_, music=music, seed=seed))
        plan, _ = compose(CONTENT, setup, style, f"{track.name}, {level}", drafts=1)
        prediction = Prediction(CONTENT, setup_of(CONTENT, plan), plan, level)
        predicted, troubles = prediction.finished().final, sum(bool(each.trouble) for each in prediction.steps)
        if not troubles:
            break
    length = CONTENT.rules[setup.rules].rounds[round_].name
    about = f"A {length}, for timing within about {style.timing_error * 1000:.0f} ms."
    file = BASE / "routines" / f"{music}-{bot}.toml"
    file.write_bytes(routine_bytes(replace(plan, description=about), file))
    return f"{music}-{bot}: {len(plan.steps)} steps, {predicted:.1f}, {troubles} in trouble"


if __name__ == "__main__":
    ArgumentParser(description=__doc__).parse_args()  # so that --help rewrites no files
    with ProcessPoolExecutor() as pool:
        print(*pool.map(ship, *zip(*product(CONTENT.music, CONTENT.feel.charts), strict=True)), sep="\n")
