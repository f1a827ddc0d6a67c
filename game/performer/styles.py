"""This module chooses among the three control styles: Guided, Assisted and Free."""

from components.definitions.players import Level
from components.definitions.rules import Rules
from game.choices import style_of
from game.performer.assisted.looping import Looping
from game.performer.assisted.mirrored import Mirrored
from game.performer.assisted.offstring import Offstring
from game.performer.assisted.weighted import Weighted
from game.performer.by_hand.manual import Manual
from game.performer.guided import Guided
from game.simulation import Simulation

Hands = Guided | Manual


def control_for(rules: Rules, division: str, chosen: str) -> str:
    """Return the control to use. Two yo-yos, or a loose end, are more than two sticks can steer with no help."""
    strings = style_of(rules, division).strings
    if strings == ("slipknot",) or chosen == "guided":
        return chosen
    return "assisted" if len(strings) == 1 or strings == ("slipknot", "slipknot") else "guided"


def hands_of(simulation: Simulation, control: str, leniency: float = 1.0, level: Level = "normal") -> Hands:
    if control == "guided":
        return Guided(simulation, leniency, level=level)
    style = style_of(simulation.round_state.rules, simulation.round_state.division)
    if len(style.strings) > 1:
        return Mirrored(simulation, assisted=True) if style.mirrored else Looping(simulation)
    if style.strings == ("offstring",):
        return Offstring(simulation)
    return (Weighted if style.strings == ("counterweight",) else Manual)(simulation, assisted=control == "assisted")
