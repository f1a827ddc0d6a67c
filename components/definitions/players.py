"""This module defines how the controls feel and how bots play."""

from typing import Annotated, Literal

from msgspec import Meta

from components.definitions.base import Definition, Entry, Id, Seconds, Share
from components.definitions.elements import FamilyRule, Pace, Point, Reach, Throw

ControlStyle = Literal["guided", "assisted", "free"]
Level = Literal["easy", "normal", "hard"]  # how many notes Guided control asks for
Window = Annotated[float, Meta(ge=0.02, le=1)]  # s, from end to end
Wrist = tuple[Reach, Annotated[float, Meta(ge=-360, le=360)]]
Lines = Annotated[tuple[Annotated[str, Meta(min_length=1, max_length=140)], ...], Meta(max_length=12)]
Paces = Annotated[tuple[Pace, ...], Meta(min_length=1, max_length=12)]


class Defaults(Definition, frozen=True):
    rules: Id
    music: Id
    outfit: Id | None = None


class Throws(Definition, frozen=True):
    """These elements are started by the throw button: alone, and while swinging towards either hand's side."""

    plain: Id
    throw_side: Id
    free_side: Id


class Loop(Definition, frozen=True):
    """A loop says how Assisted hands keep a responsive yo-yo going. Each wrist turn is (radius, lead in degrees)."""

    throw: Throw
    coming: Wrist
    passing: Wrist
    dip: Point = (0.0, 0.0)
    lift: Point = (0.0, 0.0)


class LoopingAids(Definition, frozen=True):
    throw_home: Point = (0.1, 0.1)
    free_home: Point = (0.1, -0.1)
    tug_seconds: Window = 0.25
    lowered: Reach = 0.2
    out: Loop = Loop(Throw(angle=35), (0.05, 114.0), (0.0, 0.0), (0.13, -0.58), (-0.03, 0.28))
    down: Loop = Loop(Throw(angle=272), (0.03, 283.0), (0.1, 157.0))


class MirroredAids(Definition, frozen=True):
    home: Point = (-0.3, 0.13)
    pace: Paces = ((3.1, 0.14), (2.2, 0.1))


class OffstringAids(Definition, frozen=True):
    throw: Throw = Throw(angle=86, share=0.9)
    wind_up: Point = (0.15, -0.55)
    throw_home: Point = (-0.46, -0.02)
    free_home: Point = (0.5, 0.05)
    track: Share = 0.8
    spread: Reach = 0.3
    spread_speed: Annotated[float, Meta(ge=0.1, le=10)] = 4.5


class FreeHands(Definition, frozen=True):
    """These settings say how the hands move under Free and Assisted control."""

    throw_home: Point
    free_home: Point
    reach: Share
    spread: Reach
    spread_speed: Annotated[float, Meta(ge=0.1, le=10)]
    pace: Paces
    two_finger_pace: Paces
    cushion_seconds: Annotated[float, Meta(ge=0.02, le=2)]
    brake: Reach
    pop_speed: Annotated[float, Meta(ge=0.1, le=10)]
    track: Share
    catch_drift: Annotated[float, Meta(ge=0, le=5)] = 0.3
    catch_shake: Annotated[float, Meta(ge=0, le=5)] = 0.25
    roughest_catch: Share = 0.85
    steadying: Share = 0.5
    looping: LoopingAids = LoopingAids()
    mirrored: MirroredAids = MirroredAids()
    offstring: OffstringAids = OffstringAids()


class Inputs(Definition, frozen=True):
    """These settings time the inputs of Guided control. A catch or a tug uses its element's window instead."""

    cast_window: Window = 0.26
    grab_window: Window = 0.22
    hold_window: Window = 0.3
    release_window: Window = 0.22
    pass_window: Window = 0.2
    balance_window: Window = 0.3
    stroke_window: Window = 0.26
    hold_seconds: Annotated[float, Meta(ge=0.1, le=2)] = 0.4
    notice_seconds: Annotated[float, Meta(ge=0, le=2)] = 0.4
    pushed_share: Annotated[float, Meta(ge=0.1, le=1)] = 0.75


class ChartRecipe(Definition, frozen=True):
    """A recipe names the bot and the round for which a song's chart is composed at one level.

    A pack supplies a ready-made chart as a routine with the id `TRACK-BOT`.
    """

    bot: Id
    round: Id  # of the default rules


class Feel(Entry, frozen=True, kw_only=True):
    """This file sets every allowance that the controls make for the player."""

    defaults: Defaults
    throws: Throws
    hands: FreeHands
    count_in_seconds: Annotated[float, Meta(ge=0, le=3)]
    charge_seconds: Annotated[float, Meta(ge=0.1, le=5)]
    weakest_power: Share
    usual_power: Share
    queue_length: Annotated[int, Meta(ge=1, le=16)]
    cue_seconds: Seconds
    early_press_seconds: Seconds
    swing_reach: Annotated[float, Meta(ge=0, le=0.5)]
    pose_seconds: Annotated[float, Meta(ge=0.05, le=3)]
    charts: Annotated[dict[Id, ChartRecipe], Meta(max_length=3)] = {}  # by level
    inputs: Inputs = Inputs()
    families: Annotated[tuple[FamilyRule, ...], Meta(max_length=60)] = ()  # The first that fits is used.


class Sayings(Definition, frozen=True):
    """These are a rival's lines: before their event, after finishing ahead of the player, and after being beaten."""

    before: Lines = ()
    winning: Lines = ()
    losing: Lines = ()


class Bot(Entry, frozen=True, kw_only=True):
    """A bot is a simulated player. It has the same controls and the same cues as a person."""

    power: Share
    timing_error: Annotated[float, Meta(ge=0, le=1)]
    hesitation: Seconds
    hardest: Annotated[int, Meta(ge=0, le=10)]
    variety: Annotated[float, Meta(ge=-1, le=1)]
    spin_margin: Annotated[float, Meta(ge=0, le=5)]
    roaming: Share = 0.0
    reaction: Annotated[float, Meta(ge=0, le=2)] = 0.06  # s for which it must see a cue before it can meet it
    chooses: Literal["elements", "combos", "at-random"] = "elements"  # The last two flick the kit, as a person does.
    by_ear: bool = False  # Whether it presses on the music's nearest half-beat, and not on the cue.
    likes: Annotated[dict[Id, Annotated[float, Meta(ge=0, le=10)]], Meta(max_length=40)] = {}  # by a tag or a family
    outfit: Id | None = None
    signature: Id | None = None  # the combo that it opens with, and that a career's player wins by beating it
    says: Sayings = Sayings()
