"""A sleeping yo-yo on each hand. Each stick moves its own hand, and the buttons serve both."""

from msgspec.structs import replace

from components.definitions.players import Paces
from game.performer.by_hand.manual import Manual
from game.performer.hands.arms import Point
from game.performer.hands.two_handed import TwoHanded


class Mirrored(Manual):
    @property
    def homes(self) -> tuple[Point, Point]:
        return self.aids.mirrored.home, _reflected(self.aids.mirrored.home)

    def _paces(self) -> Paces:
        return self.aids.mirrored.pace

    def _steer(self, velocities: list[Point]) -> None:
        hands, (throw, free) = self.pilot.hands, self._aided_places()
        assert isinstance(hands, TwoHanded)
        # A finger that takes the other hand's string takes its own too, so there is only one button for them.
        step = self._step()
        step = replace(step, fingers=(step.fingers or "").replace("T", "").replace("t", ""))
        hands.steer(step, throw, free)
        hands.partner.steer(step, _reflected(free), _reflected(throw))


def _reflected(place: Point) -> Point:
    return -place[0], place[1]
