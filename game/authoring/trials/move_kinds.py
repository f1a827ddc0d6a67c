"""Names the kind of a move as a spectator would. Two moves of one kind between the same mounts count as the same."""

from typing import Any, NamedTuple

LOW_HOP, HIGH_HOP = 0.12, 0.55  # string lengths above the hands
OVER_THE_TOP = 0.04


class MoveFeatures(NamedTuple):
    """MoveFeatures has the same fields as the kernel's YyMoveFeatures."""

    flight: float
    roll: float
    whips: int
    hooks: int
    underpasses: int
    grabs: int
    whirls: int


class MoveKind(NamedTuple):
    verb: str
    tags: tuple[str, ...]
    sign: dict[str, Any]  # the pattern step that tells this kind of move from the others


WHIP = MoveKind("Whip", ("slack", "whip"), {"event": "whipped", "least": 0.12})
SLIP = MoveKind("Slip", ("triangle",), {"event": "hooked"})
WHIRL = MoveKind("Whirl", ("orbit",), {"event": "whirled", "sense": -1})
BACK_WHIRL = MoveKind("Back Whirl", ("orbit",), {"event": "whirled", "sense": 1})
WEIGHT_SWING = MoveKind("Weight Swing", ("mount",), {"event": "grabbed"})
LEAP = MoveKind("High Hop", ("hop",), {"event": "peaked", "least": HIGH_HOP})
HOP = MoveKind("Hop", ("hop",), {"event": "peaked", "least": LOW_HOP, "most": HIGH_HOP})
ROLL = MoveKind("Roll", ("roll",), {"event": "peaked", "least": OVER_THE_TOP, "mounted": True})
UNDERPASS = MoveKind("Underpass", ("underpass",), {"event": "underpassed"})
PASS = MoveKind("Pass", ("transfer",), {})
MOUNT = MoveKind("Swing", ("mount",), {})
# A cycle is named for its contacts in each pass.
CYCLES = tuple(MoveKind(f"{count}Cycle", ("speed",), {}) for count in ("", "Double ", "Triple ", "Quadruple "))


def move_of(features: MoveFeatures, is_from_mount: bool) -> MoveKind:
    """Return the kind of move that is named after the most striking feature."""
    if features.grabs:
        return WHIRL if features.whirls < 0 else BACK_WHIRL if features.whirls else WEIGHT_SWING
    if features.whips or features.hooks:
        return WHIP if features.whips else SLIP
    if not is_from_mount:
        return MOUNT
    if features.flight >= LOW_HOP:
        return LEAP if features.flight >= HIGH_HOP else HOP
    return ROLL if features.roll >= OVER_THE_TOP else UNDERPASS if features.underpasses else PASS
