"""What kind of move an attempt was, as a spectator would put it. Two moves of one kind between two mounts are twins."""

from typing import Any, NamedTuple

LOW_HOP, HIGH_HOP = 0.12, 0.55  # string lengths above the hands
OVER_THE_TOP = 0.04


class Deeds(NamedTuple):
    """Field for field a YyDeeds."""

    flight: float
    roll: float
    whips: int
    hooks: int
    underpasses: int
    grabs: int
    whirls: int
    orbits: int


class Move(NamedTuple):
    verb: str
    tags: tuple[str, ...]
    sign: dict[str, Any]  # the step of a pattern by which the judges know it


WHIP = Move("Whip", ("slack", "whip"), {"event": "whipped", "least": 0.12})
SLIP = Move("Slip", ("triangle",), {"event": "hooked"})
WHIRL = Move("Whirl", ("orbit",), {"event": "whirled", "sense": -1})
BACK_WHIRL = Move("Back Whirl", ("orbit",), {"event": "whirled", "sense": 1})
WEIGHT_SWING = Move("Weight Swing", ("mount",), {"event": "grabbed"})
LEAP = Move("High Hop", ("hop",), {"event": "peaked", "least": HIGH_HOP})
HOP = Move("Hop", ("hop",), {"event": "peaked", "least": LOW_HOP, "most": HIGH_HOP})
ROLL = Move("Roll", ("roll",), {"event": "peaked", "least": OVER_THE_TOP, "mounted": True})
UNDERPASS = Move("Underpass", ("underpass",), {"event": "underpassed"})
PASS = Move("Pass", ("transfer",), {})
MOUNT = Move("Swing", ("mount",), {})


def move_of(deeds: Deeds, is_from_mount: bool) -> Move:
    """The most striking thing in it."""
    if deeds.grabs:
        return WHIRL if deeds.whirls < 0 else BACK_WHIRL if deeds.whirls else WEIGHT_SWING
    if deeds.whips or deeds.hooks:
        return WHIP if deeds.whips else SLIP
    if not is_from_mount:
        return MOUNT
    if deeds.flight >= LOW_HOP:
        return LEAP if deeds.flight >= HIGH_HOP else HOP
    return ROLL if deeds.roll >= OVER_THE_TOP else UNDERPASS if deeds.underpasses else PASS
