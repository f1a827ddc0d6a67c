"""Short interactive lessons."""

from typing import Annotated, Literal

from msgspec import Meta

from components.definitions.base import Entry, Id, Table
from components.definitions.elements import Division


class LessonStep(Table, frozen=True):
    """One thing to do. It is done when `landed` has been landed `times` times."""

    say: Annotated[str, Meta(max_length=160)]  # {action} stands for the key or button of that action
    landed: Id
    times: Annotated[int, Meta(ge=1, le=20)] = 1
    on_beat: bool = False
    keys: Annotated[tuple[Id, ...], Meta(max_length=4)] = ()  # actions to show; left out, those of the next element
    speed: Annotated[float, Meta(ge=0.1, le=1)] = 1.0
    waits: bool = False  # time stops at the cue until the catch is pressed


class Lesson(Entry, frozen=True, kw_only=True):
    """A lesson."""

    order: Annotated[int, Meta(ge=0, le=1000)] = 1000
    division: Division = "1A"
    control: Literal["guided", "assisted", "free"] = "guided"
    steps: Annotated[tuple[LessonStep, ...], Meta(min_length=1, max_length=20)]
