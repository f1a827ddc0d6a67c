"""This module labels the held buttons of Free and Assisted control in each style of play."""

from typing import NamedTuple

from game.performer.assisted.looping import Looping
from game.performer.assisted.mirrored import Mirrored
from game.performer.assisted.offstring import Offstring
from game.performer.assisted.weighted import Weighted


class StyleKeys(NamedTuple):
    how_to_throw: str  # Each {action} in it is replaced by its key.
    held: tuple[tuple[str, str], ...]  # (action, label)
    needs_room: bool = False  # If so, the yo-yo flies too high for the play camera.


FINGERS = (("free_finger", "Free finger in"), ("throw_finger", "Throw finger in"))
SPREAD = ("spread", "Spread the hands")
CATCHES = (("catch", "Catch the newest run"), ("catch_first", "Catch the first run"))
TIED = StyleKeys(
    "{action} throws to the side; with the throw hand pushed down, to the front.",
    (*FINGERS, *CATCHES, SPREAD, ("cast", "Cast the slack"), ("slip", "Slip a loop off")),
)
STYLE_KEYS = {
    Looping: StyleKeys(
        "Tap {action} to throw. At the end of the string press it again, and hold it until the yo-yo has gone round.",
        (("throw_finger", "Throw hand: throw, tug"), ("free_finger", "Free hand: throw, tug")),
    ),
    Mirrored: StyleKeys(
        "{action} throws both. Then hold {free_finger} and {catch} for a mount on each hand.",
        (("free_finger", "Both fingers in"), ("catch", "Catch on both"), SPREAD),
    ),
    Offstring: StyleKeys(
        "{action} throws it up. Hold {catch} as it comes down.", (*FINGERS, ("catch", "Catch"), SPREAD), needs_room=True
    ),
    Weighted: StyleKeys(
        TIED.how_to_throw, (*FINGERS, ("catch", "Catch"), SPREAD, ("catch_first", "Let the weight fly"))
    ),
}
