"""Holds an element's script while its author changes it by hand. Each version can be tried, filmed and saved."""

from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from components.command import TICK_RATE
from components.definitions.content import Content
from components.definitions.elements import LONGEST_SCRIPT, Script
from components.events import Landed, Missed
from components.pose import Pose
from game.authoring.guessing.sketch import sketch
from game.authoring.parameters import Parameter, Steps
from game.authoring.search import script_of
from game.authoring.teacher import EXAM_VARY
from game.authoring.writing import write_script
from game.choices import Choices, Setup
from game.errors import UserError
from game.packs.files import decode
from game.packs.installed.own import SCRIPTS, own_pack, save_entry
from game.packs.linking import repeated
from game.packs.loading import BASE, Library
from game.packs.toml_writing import toml_text
from game.performer.pilot import Pilot
from game.performer.trials import obstacle, perform, staged
from game.simulation import Simulation


class Filmed(NamedTuple):
    setup: Setup
    simulation: Simulation  # as it ended
    poses: list[Pose]  # one a tick, from the element's start until the judges have finished
    steps: list[int]  # the index of the step at each pose, in the script as it is written
    landed_at: int | None
    verdict: str


def film(editing: "Editing", throw: int) -> Filmed:
    """Perform the element and keep its poses. Throw 0 is on the usual gear, and others vary as with `--vary`."""
    content, name, order = editing.content, editing.name, repeated(msgspec.convert(editing.steps, Script))
    pilot, setup, plan, power = staged(content, [name], Choices(), EXAM_VARY * bool(throw), throw)
    pilot.as_written = name
    poses, steps, seen, stopped = list[Pose](), list[int](), list[tuple[int, Landed | Missed]](), list[str]()

    def shoot(pilot: Pilot) -> None:
        is_on = pilot.planner.current == name and not pilot.planner.queue
        if is_on or poses:
            poses.append(pilot.simulation.pose())
            steps.append(order[min(pilot.hands.index, len(order) - 1)] if is_on else steps[-1])
            judged = (each for each in pilot.round_state.events if isinstance(each, Landed | Missed))
            seen.extend((len(poses) - 1, each) for each in judged)
            if not is_on and not stopped:
                stopped.append(pilot.string.path or "the open string")

    perform(pilot, plan, power, shoot)
    if not poses:
        return Filmed(setup, pilot.simulation, [pilot.simulation.pose()], [0], None, "The way to its start was missed.")
    landed_at = next((at for at, each in seen if isinstance(each, Landed) and each.element == name), None)
    instead = [f"{each.name} missed: {each.reason}" if isinstance(each, Missed) else each.name for _, each in seen]
    verdict = (
        f"It did not land. The script stopped in step {steps[-1] + 1}, at {stopped[0] if stopped else 'its limit'}. "
        f"The judges saw {'; '.join(instead) or 'nothing'}."
        if landed_at is None
        else f"The judges saw it land, after {landed_at / TICK_RATE:.2f} s."
    )
    return Filmed(setup, pilot.simulation, poses, steps, landed_at, verdict)


def _text_of(file: Path) -> str | None:
    try:
        return decode(file.read_bytes())
    except (OSError, ValueError):
        return None


def _resize_repeat(steps: Steps, index: int, change: int) -> None:
    """If a `repeat` takes in the step at this index, add `change` to the number of steps that it takes in."""
    for last, step in enumerate(steps):
        if "repeat" in step and last - step["repeat"]["steps"] < index <= last:
            step["repeat"]["steps"] += change


def _is_within_limits(steps: Steps) -> bool:
    try:
        return len(repeated(msgspec.convert(steps, Script))) <= LONGEST_SCRIPT
    except msgspec.ValidationError:
        return False


class Editing:
    def __init__(self, library: Library, name: str) -> None:
        self.name, self._content, self._merged = name, library.content, library.merged["elements", name]
        element, written = self._content.elements[name], self._merged.data.get("script")
        if any("perform" in step for step in written or ()):
            raise UserError(f"{element.name} performs other elements; edit those instead")
        self.steps: Steps = deepcopy(written) if written else sketch(self._content, element)
        self._earlier: list[Steps] = []
        self._saved, self._text = deepcopy(written), self._merged.document.text
        self.file = Path(self._merged.document.file)
        if why := obstacle(self.content, [name], Choices()):
            raise UserError(why)

    @property
    def content(self) -> Content:
        """Return the content with the script as it now stands."""
        element = replace(self._content.elements[self.name], script=script_of(self._content, self.name, self.steps))
        return replace(self._content, elements=self._content.elements | {self.name: element})

    @property
    def is_saved(self) -> bool:
        return self.steps == self._saved

    def value(self, parameter: Parameter) -> float:
        return parameter.read(self.steps)

    def set(self, parameter: Parameter, value: float) -> None:
        parameter.write(self._changing(), value)

    def repeat(self, index: int) -> None:
        """Insert a copy of a step before it, unless the script would be too long. The copy only moves the hands."""
        steps = deepcopy(self.steps)
        kept = ("throw_hand", "free_hand", "throw_from", "free_from", "fingers", "via", "both")
        moves = {key: deepcopy(steps[index][key]) for key in kept if key in steps[index]}
        moves |= {"second": True} if steps[index].pop("second", False) else {}
        _resize_repeat(steps, index, 1)
        steps.insert(index, moves | {"seconds": 0.1})
        if _is_within_limits(steps):
            self._changing()[:] = steps

    def remove(self, index: int) -> None:
        """Remove a step, unless it is the only one that its hand has."""
        firsts = [0, *(at for at, step in enumerate(self.steps) if step.get("second")), len(self.steps)]
        if index in firsts and index + 1 in firsts:
            return
        steps = self._changing()
        _resize_repeat(steps, index, -1)
        gone = steps.pop(index)
        if "both" in gone and not index:
            steps[0]["both"] = gone["both"]
        if gone.get("second"):
            steps[index]["second"] = True
        if "repeat" in gone and gone["repeat"]["steps"]:
            steps[index - 1]["repeat"] = gone["repeat"]

    def undo(self) -> None:
        self.steps = self._earlier.pop() if self._earlier else self.steps

    def _changing(self) -> Steps:
        self._earlier.append(deepcopy(self.steps))
        return self.steps

    def save(self, lands_after: float) -> None:
        """Save into the element's file. An element of the base pack is extended from a pack in the player's home."""
        if self.file.is_relative_to(BASE):
            file, self._text = own_pack(SCRIPTS) / "elements" / self.file.name, toml_text({"extends": self.name})
            if file.exists():
                raise UserError(f"{file} is there already, but not loaded; turn its pack on, or move it")
            save_entry(file, self._text)
            self.file = file
        if not self.file.is_file():
            raise UserError(f"{self.file} is inside a zip; unpack it, so that the script can be written")
        if _text_of(self.file) != self._text:
            raise UserError(f"{self.file} has been changed since it was opened, so it has been left alone")
        write_script(self.file, self._text, self.steps, lands_after)
        self._saved, self._text = deepcopy(self.steps), _text_of(self.file) or ""
