"""Turns a passage of a replay into an element: what happened becomes its pattern, and a search finds its script."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, filterfalse
from math import inf
from typing import Any

import msgspec
from msgspec.structs import replace

from components.command import TICK_RATE, ticks
from components.definitions.content import Content
from components.definitions.elements import LONGEST_SCRIPT, MOST_CLICKS, Element
from components.events import EventKind, Landed
from components.string import IN_HAND, LOST, is_mount, starts_for
from components.yoyo import plane_of
from game.authoring.exploring.difficulty import clicks_for
from game.authoring.exploring.finds import CATCH_WINDOW
from game.authoring.guessing.borrowing import guesses_for, steps_of
from game.authoring.naming import distinct, title_of
from game.authoring.parameters import Steps
from game.authoring.passage import events_of, keyframes
from game.authoring.pattern_writing import ObservedEvent, Step, pattern_of
from game.authoring.teacher import Report, Task, TeachingResult, teach
from game.authoring.trials.move_kinds import LOW_HOP, OVER_THE_TOP
from game.authoring.writing import element_text
from game.choices import Choices
from game.errors import UserError
from game.packs.checks.complaints import complaints_about
from game.packs.linking import linked
from game.performer.routes import HOME, Routes, spot
from game.performer.trials import routes_for
from game.replay.playback import Playback

LONGEST_PASSAGE, LONGEST_LEAD_IN = 15, 3  # s
SHARE = 0.7  # A pattern asks for this share of the size of each hop, orbit, swing and loop.
AIM = 40  # A throw or a loop may go out this many degrees to either side of the one that was captured.
SLIGHTEST_SWING = 0.09  # string lengths
FEWEST_SWINGS = 3  # Fewer swings than this on one path are only the way from one wrap to the next.
RUN_ON_SECONDS = 0.05
TOGETHER_SECONDS = 0.8  # Two hands that take turns, as they do in loops, finish up to this far apart.
# A pattern asks for the first kinds of event with their size, and for the second without.
SIZED = (EventKind.PEAKED, EventKind.ORBITED, EventKind.SWUNG, EventKind.WHIPPED, EventKind.SPEARED)
PLAIN = (
    EventKind.BOUND, EventKind.TUGGED, EventKind.FLOPPED, EventKind.REGENERATED, EventKind.HOOKED, EventKind.REJECTED,
    EventKind.PERCHED, EventKind.RODE, EventKind.WHIRLED, EventKind.UNDERPASSED, EventKind.THREADED, EventKind.CIRCLED,
)  # fmt: skip
# Each of these events is a mere side effect if one of those listed with it happens within a second.
SIDE_EFFECTS = {
    EventKind.UNDERPASSED: {*SIZED, *PLAIN} - {EventKind.UNDERPASSED},
    EventKind.PEAKED: {EventKind.ORBITED, EventKind.WHIRLED, EventKind.WHIPPED},
    EventKind.ORBITED: {EventKind.REGENERATED, EventKind.WHIRLED, EventKind.PERCHED, EventKind.RODE},
    EventKind.TUGGED: {EventKind.REGENERATED},
    EventKind.PERCHED: {EventKind.PERCHED},
    EventKind.GROUNDED: {EventKind.GROUNDED},
}


def _step_for(event: ObservedEvent) -> Step | None:
    """Return the step that asks for this event, or None if a spectator would not take it for part of the trick."""
    step: Step = {"event": event.kind.value} | ({"sense": event.sense} if event.sense else {})
    if event.kind == EventKind.UNWOUND:
        return step | {"least": round(event.value - AIM), "most": round(event.value + AIM)}
    if event.kind == EventKind.PEAKED and event.value < (OVER_THE_TOP if is_mount(event.path) else LOW_HOP):
        return None
    if event.kind == EventKind.SWUNG and (event.value < SLIGHTEST_SWING or is_mount(event.path) or not event.path):
        return None
    if event.kind in SIZED:
        return step | {"least": round(SHARE * event.value, 2)}
    return step if event.kind in PLAIN or (event.kind, event.path) == (EventKind.GROUNDED, "") else None


def _essentials(events: list[ObservedEvent], start: str) -> list[ObservedEvent]:
    """Leave out side effects, bounces, and the tops of the swings that come before the first mount."""
    mounted = next((each.tick for each in events if is_mount(each.path)), inf)
    events = [each for each in events if each.kind != EventKind.PEAKED or is_mount(start) or each.tick > mounted]
    swings = Counter(each.path for each in events if each.kind == EventKind.SWUNG and _step_for(each))
    events = [each for each in events if each.kind != EventKind.SWUNG or swings[each.path] >= FEWEST_SWINGS]
    asked = list(filter(_step_for, events))

    def is_side_effect(event: ObservedEvent) -> bool:
        causes = (each for each in asked if each.kind != event.kind or each.tick < event.tick)
        near = {each.kind for each in causes if abs(each.tick - event.tick) < TICK_RATE}
        return not near.isdisjoint(SIDE_EFFECTS.get(event.kind, ()))

    return list(filterfalse(is_side_effect, events))


def _first_tick(playback: Playback, span: tuple[int, int], landings: Sequence[Landed], routes: Routes) -> int:
    """Return the tick nearest to the passage's start at which an element could begin. Earlier ticks are preferred."""
    first, last = span
    throw = next((each for each in landings if first < each.tick <= last), None)
    if throw and not throw.clicks and not playback.gear.responsive:
        paths = [playback.pose(tick).yoyos[0].path for tick in (first, throw.tick)]
        first = throw.tick if paths == [IN_HAND, ""] else first  # A plain throw is an element of its own.
    earliest = max(playback.first, first - ticks(LONGEST_LEAD_IN))
    for tick in chain(range(first, earliest - 1, -1), range(first, last)):
        yoyo = playback.pose(tick).yoyos[0]
        if spot(yoyo.path, plane_of(yoyo.front, yoyo.tilt)) in routes.ways_from(HOME):
            return tick
    raise UserError("no element with a script leads to any formation in that passage; start it earlier")


def _pattern(playback: Playback, first: int, last: int) -> tuple[Steps, list[int]]:
    """Return the pattern, and the strings that performed it: both if they did the same, or else the busier one."""
    starts = [yoyo.path for yoyo in playback.pose(first).yoyos]
    viewings = [_essentials(events_of(playback, first, last, string), start) for string, start in enumerate(starts)]
    alone = [pattern_of(start, [viewing], _step_for) for start, viewing in zip(starts, viewings, strict=True)]
    busiest = max(range(len(alone)), key=lambda string: len(alone[string]))
    if any(event.path == LOST for event in viewings[busiest]):
        raise UserError("the yo-yo is lost in that passage; end it sooner")
    if len(alone) > 1 and all(alone) and len({(each[0]["at"], each[-1]["at"]) for each in alone}) == 1:
        return pattern_of(starts[0], viewings, _step_for), list(range(len(alone)))
    return alone[busiest], [busiest]


def _allow_for(pattern: Steps, known: Sequence[Element]) -> None:
    """Adjust the pattern so that today's performance of the elements that were judged in the passage meets it."""
    # An event may take longer today than it did in the release that made the replay.
    for step in (step for step in pattern if "event" in step):
        theirs = [each.within for element in known for each in element.pattern if each.event == step["event"]]
        step["within"] = max([step["within"], *theirs])
    if known and (rival := known[-1]).end == pattern[-1]["at"]:
        # Of two patterns that end together the judges see only the longer, so a shorter capture has to end later.
        is_outranked = not rival.gives_way and sum(step.times for step in rival.pattern) > len(pattern)
        if hold := round(rival.pattern[-1].hold + RUN_ON_SECONDS * is_outranked, 2):
            pattern[-1]["hold"] = hold


def draft_of(content: Content, playback: Playback, span: tuple[int, int]) -> tuple[dict[str, Any], list[str], Steps]:
    """Return the element's keys with its pattern, the known elements that were judged in it, and its keyframes."""
    if span[1] - span[0] > ticks(LONGEST_PASSAGE):
        raise UserError(f"a passage can be at most {LONGEST_PASSAGE} s long; mark a single trick")
    landings, setup = [credit.landing for credit in playback.log().credits], playback.setup
    yoyo = setup.yoyo if playback.gear.responsive and setup.yoyo in content.yoyos else None
    routes = routes_for(content, [], Choices(division=setup.division, yoyo=yoyo))
    first, last = _first_tick(playback, span, landings, routes), span[1]
    pattern, strings = _pattern(playback, first, last)
    if len(pattern) < 2 or pattern[1].get("at") == pattern[0]["at"]:
        raise UserError("nothing that a judge could recognise happens in that passage")
    judged = [each for each in landings if first < each.tick <= last]
    known = [name for each in judged if (name := content.present_id(each.element)) in content.elements]
    known = [name for name in known if not content.elements[name].parts]
    _allow_for(pattern, [content.elements[name] for name in known])
    ending = playback.pose(last).yoyos[strings[0]]
    plane = plane_of(ending.front, ending.tilt)
    fields: dict[str, Any] = {"description": "Captured from a replay.", "plane": plane}
    fields |= {"division": setup.division} if setup.division != "1A" else {}
    fields |= {"yoyo": yoyo} if yoyo else {}
    fields |= {"together": TOGETHER_SECONDS} if len(strings) > 1 else {}
    before = next((each.element for each in reversed(landings) if each.tick <= first), "")
    if (throw := content.elements.get(before)) and (throw.start, throw.end) == (IN_HAND, pattern[0]["at"]):
        fields["opens_with"] = before
    fields["clicks"] = min(MOST_CLICKS, sum(each.clicks for each in judged))
    moves = keyframes(playback, first, last, strings[0])
    moves[0] |= {"both": 0.0} if len(strings) > 1 else {}
    return fields | {"pattern": pattern}, known, moves


def _known_scripts(content: Content, known: list[str], start: str) -> Iterator[Steps]:
    """Yield each chain of the judged elements' scripts that fits `start`, working back from the last element."""
    parts: list[Element] = []
    for element in (content.elements[name] for name in reversed(known)):
        if not parts or parts[0].start in starts_for(element.end):
            parts.insert(0, element)
            if element.start in starts_for(start) and all(each.script for each in parts):
                yield steps_of(*parts)


def capture(
    content: Content, playback: Playback, span: tuple[int, int], name: str, seconds: float, report: Report
) -> tuple[str, TeachingResult]:
    """Return the text of the element's file, and the result of the search for its script."""
    fields, known, moves = draft_of(content, playback, span)
    taken = [each.name for key, each in content.elements.items() if key != name]
    fields = {"name": distinct(title_of(name), taken)} | fields
    element = _checked(content, fields)
    fields["clicks"], plane = element.clicks or clicks_for(element), element.plane
    guesses = [steps[:LONGEST_SCRIPT] for steps in (moves, *_known_scripts(content, known, element.start))]
    # A search rejects a script in which the judges pay for another element, so those in the trick are made unpaid.
    others = {key: replace(each, clicks=0) if key in known else each for key, each in content.elements.items()}
    others.pop(name, None)
    content = replace(content, elements=others | {name: replace(element, clicks=fields["clicks"])})
    taught = teach(Task(content, name, [*guesses, *guesses_for(content, name)], seconds), 0, report)
    fields |= {"catch_window": CATCH_WINDOW} if any(step.get("catch") for step in taught.steps) else {}
    formations = reversed(content.formations.items())
    names = {each.path: key for key, each in formations if each.plane is None or (each.plane == plane and each.path)}
    pattern = [step | {"at": names[step["at"]]} if step.get("at") in names else step for step in fields.pop("pattern")]
    return element_text(fields, pattern, taught.lands_after, taught.steps), taught


def _checked(content: Content, data: dict[str, Any]) -> Element:
    try:
        element = msgspec.convert(data, Element)
    except msgspec.ValidationError as error:
        raise UserError(f"too much happens in that passage to make one element of it ({error})") from error
    for key, message in complaints_about(element, content):
        raise UserError(f"that passage makes no valid pattern ({key}: {message})")
    return linked(element, content)
