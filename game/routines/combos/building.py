"""A ComboDraft is a combo that is being built. It changes only at its ends, so its elements always follow on."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, cast

from components.definitions.combos import MOST_ELEMENTS, Combo
from components.definitions.content import Content
from components.definitions.elements import Division
from components.string import IN_HAND
from game.choices import Setup
from game.errors import UserError
from game.performer.loops import name_of_loop
from game.performer.pilot import Pilot
from game.performer.routes import HOME, Routes, Spot, after, fits
from game.replay.playback import Playback
from game.routines.drafting import whole_motions
from game.staging import build, formation_at


class Shape(NamedTuple):
    start: Spot
    elements: tuple[str, ...]


def routes_for(content: Content, setup: Setup) -> Routes:
    return Pilot(build(content, setup)).routes


def name_of_spot(content: Content, here: Spot) -> str:
    if here == HOME:
        return "The hand"
    if here.loop:
        return name_of_loop(here.loop)
    formation = formation_at(content, here.path, here.plane or "side")
    name = formation.name if formation else here.path or "Open string"
    return name if here.path else f"{name}, {here.plane}"


class ComboDraft:
    def __init__(self, content: Content, setup: Setup, combo: Combo | None = None) -> None:
        """Open a combo, or begin an empty one where most of the first kit's combos start."""
        self.content, self.setup, self.routes = content, setup, routes_for(content, setup)
        self.name, self.description = (combo.name, combo.description) if combo else ("My combo", "")
        if combo is not None and (missing := [name for name in combo.elements if name not in self.routes.elements]):
            raise UserError(f"{combo.name} needs {missing[0]}, which is not in a loaded pack or not for this yo-yo.")
        packs = (each.elements for each in content.combos.values() if each.slot and each.division == setup.division)
        starts = Counter(self._start_of(names) for names in packs if names[0] in self.routes.elements)
        usual = starts.most_common(1)[0][0] if starts else HOME
        self.shape = Shape(self._start_of(combo.elements), combo.elements) if combo else Shape(usual, ())
        self._past: list[Shape] = []

    def _start_of(self, names: Sequence[str]) -> Spot:
        """Return the easiest spot from which the elements can begin, in the plane that they need."""
        first = self.routes.elements[names[0]]
        planes = [self.routes.elements[name].plane for name in names if name in self.routes.elements]
        fitting = [there for there in self.routes.ways_from(HOME) if fits(first, there)]
        plane = next(filter(None, planes), None)
        return min(fitting, key=lambda there: there.plane != plane, default=HOME)

    @property
    def elements(self) -> tuple[str, ...]:
        return self.shape.elements

    @property
    def end(self) -> Spot:
        return self.routes.end_of(self.elements, self.shape.start)

    def combo(self, *more: str) -> Combo | None:
        """Return the combo as it stands, or as it would be with `more` elements. It is None while it is empty."""
        elements, division = (*self.elements, *more), cast(Division, self.setup.division)
        if not elements:
            return None
        return Combo(name=self.name, description=self.description, division=division, elements=elements)

    def starts(self) -> list[Spot]:
        """Return the places with a name where a combo can start, easiest first."""

        def is_named(here: Spot) -> bool:
            formation = formation_at(self.content, here.path, here.plane or "side")
            return here in (HOME, self.shape.start) or not here.path or (formation is not None and formation.named)

        return [here for here in self.routes.ways_from(HOME) if is_named(here) and self.routes.choices(here)]

    def offers(self) -> tuple[str, ...]:
        return self.routes.choices(self.end) if len(self.elements) < MOST_ELEMENTS else ()

    # ---- Changes ----

    def start_from(self, here: Spot) -> None:
        self._change(Shape(here, ()))

    def add(self, name: str) -> None:
        if name in self.offers():
            self._change(Shape(self.shape.start, (*self.elements, name)))

    def remove_last(self) -> None:
        self._change(Shape(self.shape.start, self.elements[:-1]))

    def remove_first(self) -> None:
        if self.elements:
            self._change(Shape(after(self.routes.elements[self.elements[0]], self.shape.start), self.elements[1:]))

    def rename(self, name: str) -> None:
        self.name = name.strip() or self.name

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    def undo(self) -> None:
        if self._past:
            self.shape = self._past.pop()

    def _change(self, shape: Shape) -> None:
        if shape != self.shape:
            self._past.append(self.shape)
            self.shape = shape


def combo_from_replay(routes: Routes, playback: Playback, tick: int, loop: Sequence[int] = ()) -> tuple[Combo, int]:
    """Return the combo that was landed in the marked loop, or else in the throw at `tick`.

    It is the longest run of elements that follow on, so a miss ends it. If a throw has too many for a combo, those
    from `tick` on are taken. The number that is also returned is how many elements were left out.
    """
    landings = whole_motions(routes, [credit.landing for credit in playback.log().credits])
    if len(loop) == 2:
        landings, tick = [each for each in landings if loop[0] <= each.tick <= loop[1]], loop[0]
    else:
        throws = [at for at, each in enumerate(landings) if routes.elements[each.element].start == IN_HAND]
        first = max((at for at in throws if landings[at].tick <= tick), default=0)
        landings = landings[first : min((at for at in throws if at > first), default=None)]
    runs: list[list[int]] = []
    here: Spot | None = None
    for at, element in enumerate(routes.elements[each.element] for each in landings):
        if here is None or not fits(element, here):
            runs.append([])
            here = HOME  # HOME has no plane, so the run takes its first element's.
        runs[-1].append(at)
        here = after(element, here)
    scoring = [run for run in runs if any(routes.elements[landings[at].element].clicks for at in run)]
    if not scoring:
        raise UserError(f"No trick was landed in this {'loop' if len(loop) == 2 else 'throw'}, so there is no combo.")
    run = max(scoring, key=len)
    skipped = max(0, min(sum(landings[at].tick < tick for at in run), len(run) - MOST_ELEMENTS))
    elements = tuple(landings[at].element for at in run[skipped : skipped + MOST_ELEMENTS])
    combo = Combo(name="From a replay", division=cast(Division, playback.setup.division), elements=elements)
    return combo, len(landings) - len(elements)
