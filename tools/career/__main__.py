"""Balances the careers, and checks them by playing them, with no window.

python -m tools.career medals [EVENT...]  sets the rivals' form and the medals by what the simulated people score
python -m tools.career proofs [GOAL...]   finds a run that reaches each goal, and that standing still does not
python -m tools.career play WHO [TIER...] plays the career as this bot, or as the best with this timing error in ms
"""

import sys
from collections.abc import Sequence

from game.background.workers import Workers, cores
from game.errors import UserError
from tools.career.medals import set_medals
from tools.career.playing import play
from tools.career.proofs import prove


def main(words: Sequence[str]) -> None:
    with Workers(cores()) as workers:
        match words:
            case ["medals", *names]:
                set_medals(workers, names)
            case ["proofs", *names]:
                sys.exit(not prove(workers, names))
            case ["play", who, *tiers]:
                play(who, tiers)
            case _:
                sys.exit(__doc__)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except UserError as error:
        sys.exit(str(error))
