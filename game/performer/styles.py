"""The three ways in which a person can play."""

from components.definitions.rules import Rules
from game.choices import style_of
from game.performer.guided import Guided
from game.performer.manual import Manual
from game.simulation import Simulation

Hands = Guided | Manual


def control_for(rules: Rules, division: str, chosen: str) -> str:
    """Two yo-yos, or a loose end, are more than two sticks can steer."""
    return chosen if style_of(rules, division).strings == ("slipknot",) else "guided"


def hands_of(simulation: Simulation, control: str, leniency: float = 1.0) -> Hands:
    return Guided(simulation, leniency) if control == "guided" else Manual(simulation, assisted=control == "assisted")
