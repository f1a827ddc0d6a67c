"""This module builds the entities of a simulation from the content and a Setup."""

from collections import deque
from operator import is_

from components.command import Command, HandCommand, ticks
from components.definitions.content import Content
from components.definitions.elements import Formation
from components.definitions.rules import Panel, Round, Rules, Style
from components.events import FLEETING, EventKind
from components.hand import LEFT, RIGHT, Hand, Stance, sense_of
from components.judge import Clickers, Judge, Marks
from components.music import Music
from components.recognition import MatchState, Repertoire
from components.round import JudgingLog, RoundState
from components.string import IN_HAND, RIGS, String
from components.yoyo import Yoyo
from game.choices import Setup, physics_of, round_of, style_of
from game.simulation import Simulation, spawn
from systems.chance import scatter, split, uniform
from systems.counting import EVENT_NAMES
from systems.music import arrange, own_music
from systems.physics.gear import climb_spin, gear_of
from systems.physics.kernel import Kernel
from systems.physics.runner import Runner
from systems.physics.stepping import read_back
from systems.physics.watcher import Watcher
from systems.recognition.patterns import learn

PRACTICE_SECONDS = 120  # of music, which then repeats


def formation_at(content: Content, path: str, plane: str) -> Formation | None:
    """Return the formation with this path, preferring one that suits the plane, and then one with a name."""
    found = [each for each in content.formations.values() if each.path == path and (each.named or each.plane == plane)]
    if path != IN_HAND:  # A horizontal pose is of no use upright, nor an upright one to a horizontal yo-yo.
        found = [each for each in found if (each.plane == "horizontal") == (plane == "horizontal")]
    return max(found, key=lambda each: (each.plane in (None, plane), each.named, each.plane == plane), default=None)


def song_seconds(content: Content, setup: Setup) -> float | None:
    """Return the length of the freestyle, or None if there is none and the music only repeats."""
    round_ = round_of(content, setup)
    return None if round_ is None or round_.ladder is not None else round_.seconds


def music_for(content: Content, setup: Setup) -> Music:
    seconds, own, track = song_seconds(content, setup), setup.own_music, content.music[setup.music]
    if own is not None:
        return own_music(own, seconds or PRACTICE_SECONDS, repeats=seconds is None)
    return Music(track.bpm, arrange(track, seconds or PRACTICE_SECONDS), repeats=seconds is None)


def build(content: Content, setup: Setup) -> Simulation:
    rules, round_ = content.rules[setup.rules], round_of(content, setup)
    style = style_of(rules, setup.division)
    physics = physics_of(content, setup)
    kernel = Kernel(physics.kernel)
    counted = frozenset(_events_counted(round_))
    hands = _hands(content, setup, kernel)
    state = RoundState(
        content=content,
        rules=rules,
        round=round_,
        physics=physics,
        noted=frozenset(EventKind) - FLEETING | counted,
        division=setup.division,
        command=Command((hands[0].command, hands[1].command)),
        events=[],
        tick=-ticks(content.feel.count_in_seconds) if round_ else 0,
        phase="count-in" if round_ else "playing",
        call=setup.call if round_ and round_.call else (),
    )

    def populate() -> None:
        repertoire = _repertoire(content, rules, setup.division, style, counted)
        spawn(state, JudgingLog(), kernel, repertoire, Stance())
        spawn(music_for(content, setup))
        for hand in hands:
            spawn(hand)
        yoyos = [_spawn_yoyo_and_string(content, setup, kernel, style, number) for number in range(len(style.strings))]
        _spawn_judges(rules.panel, setup.seed, evaluating=round_ is None or bool(round_.categories))
        spawn(Watcher(yoyos, repertoire.asked_for), Runner())
        read_back(kernel)

    return Simulation(populate)


_recent: deque[tuple[tuple[object, ...], Repertoire]] = deque(maxlen=6)


def _repertoire(
    content: Content, rules: Rules, division: str, style: Style, counted: frozenset[EventKind]
) -> Repertoire:
    """Return the repertoire from a small cache, so that trials which differ only in their physics share one."""
    wanted = (division, counted, style, rules, content.elements, content.formations, content.rules)
    for learnt_for, repertoire in _recent:
        if learnt_for[:2] == wanted[:2] and all(map(is_, learnt_for[2:], wanted[2:])):
            return repertoire
    _recent.appendleft((wanted, learn(content, rules, division, style, counted)))
    return _recent[0][1]


def _events_counted(round_: Round | None) -> list[EventKind]:
    names = [each.count for each in round_.counts().values()] if round_ else []
    names += round_.streak.banked_by if round_ and round_.streak else ()
    return [EventKind(name) for name in names if name in EVENT_NAMES]


def _hands(content: Content, setup: Setup, kernel: Kernel) -> list[Hand]:
    pose = formation_at(content, IN_HAND, "side")
    throwing = LEFT if setup.left_handed else RIGHT
    length = setup.string_length
    hands = []
    for side in (RIGHT, LEFT):
        x, y = (0.0, 0.0) if pose is None else pose.throw_hand if side == throwing else pose.free_hand
        kernel.place_hand(side, x * length * sense_of(throwing), y * length)
        placed = kernel.world.commands[side]
        hands.append(Hand(side, HandCommand(placed.x, placed.y)))
    return hands


def _spawn_yoyo_and_string(content: Content, setup: Setup, kernel: Kernel, style: Style, number: int) -> int:
    """Spawn a yo-yo and its string, and return the yo-yo's entity."""
    physics, length = physics_of(content, setup), setup.string_length
    leading = LEFT if setup.left_handed else RIGHT
    hand = 1 - leading if number else leading
    gear = gear_of(content.yoyos[setup.yoyo], physics, length)
    sense = sense_of(hand if style.mirrored else leading)
    slot = kernel.add_yoyo(gear, hand, length, RIGS.index(style.strings[number]), sense)
    yoyo = spawn(Yoyo(slot, gear, climb_spin(gear, length, physics.kernel.gravity)))
    spawn(String(yoyo, hand, sense, length), MatchState(IN_HAND))
    return yoyo


def judges_of(panel: Panel, seed: int, evaluating: bool) -> list[Judge]:
    """Return the judges by seat: first those who click, and then those who evaluate."""
    seats = range(panel.clickers + panel.evaluators * evaluating)
    return [Judge(seat, split(seed, seat, 0), 1 + panel.strictness * scatter(seed, seat, 1)) for seat in seats]


def _spawn_judges(panel: Panel, seed: int, evaluating: bool) -> None:
    for seat, judge in enumerate(judges_of(panel, seed, evaluating)):
        spawn(judge, Clickers(panel.overlook * uniform(seed, seat, 2)) if seat < panel.clickers else Marks())
