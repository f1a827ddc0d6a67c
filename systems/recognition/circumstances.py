"""What a step of a pattern can ask to be true at the moment that it is met. csrc/rollout/match.c has the same."""

from components.hand import Hand
from components.recognition import Circumstance
from components.string import String, is_mount
from systems.entities import each

TOGETHER, APART = 0.15, 0.5  # string lengths between the hands
STEEP = 2.0  # height over width, from which one hand is above the other


def circumstances(string: String) -> int:
    hands = each(Hand)
    (_, throw), (_, free) = hands[string.hand], hands[1 - string.hand]
    x, y = (free.x - throw.x) * string.sense / string.length, (free.y - throw.y) / string.length
    squared = x * x + y * y
    return (
        Circumstance.PINCHED * bool(string.pinches)
        | Circumstance.MOUNTED * is_mount(string.path)
        | Circumstance.CROSSED * (x < 0)
        | Circumstance.STACKED * (abs(y) > STEEP * abs(x))
        | Circumstance.TOGETHER * (squared < TOGETHER * TOGETHER)
        | Circumstance.APART * (squared > APART * APART)
    )
