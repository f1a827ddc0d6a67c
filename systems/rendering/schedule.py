"""This module lists the systems of one frame, from the back wall to the cues. Each reads the Frame and only draws.

Each also sets the OpenGL flags that it needs. None puts them back, since that would double the calls.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from systems.rendering.flat.canvas import Canvas
from systems.rendering.frame import Frame
from systems.rendering.hud.board import draw_board
from systems.rendering.hud.cues import draw_advice, draw_banner, draw_charge
from systems.rendering.hud.dial import draw_spin
from systems.rendering.hud.feed import draw_feed
from systems.rendering.hud.gauges import draw_chase, draw_judges, draw_time
from systems.rendering.hud.splash import draw_splash
from systems.rendering.solids import stage
from systems.rendering.solids.face import draw_face
from systems.rendering.solids.lighting import set_lights
from systems.rendering.solids.onlookers import draw_onlookers
from systems.rendering.solids.ribbons import draw_ghost, draw_hidden_strings, draw_strings
from systems.rendering.view import StageView

System = Callable[[Frame], None]

PLAY: tuple[System, ...] = (stage.draw_yoyos, stage.draw_performer, draw_face)
SET: tuple[System, ...] = (draw_onlookers, stage.draw_scenery, stage.draw_confetti)


def smoothing(canvas: Canvas, view: StageView) -> AbstractContextManager[None]:
    """Return a context in which a whole picture is drawn with several samples a pixel, if the quality allows."""
    across, down, _ = canvas.view
    return view.smoothed((round(across), round(down))).drawing() if view.quality.samples else nullcontext()


def draw_solids(frame: Frame, may_splash: bool = False) -> None:
    """Draw the solids, smoothed. Flat shapes smooth their own edges."""
    # Near things go first, so that fewer pixels are filled twice, unless a name has to lie between them and the set.
    middle = (*SET, draw_splash, *PLAY) if may_splash and frame.signature else (*PLAY, *SET)
    with smoothing(frame.canvas, frame.view):
        render(frame, (stage.draw_sky, *middle, draw_hidden_strings, draw_strings))


def draw_solids_and_splash(frame: Frame) -> None:
    draw_solids(frame, may_splash=True)


SKY: tuple[System, ...] = (set_lights, stage.draw_sky)

# A picture with several performers draws ROOM once, and then FIGURE for each of them.
ROOM: tuple[System, ...] = (*SKY, stage.clear_shadows, stage.draw_scenery)
FIGURE: tuple[System, ...] = (set_lights, stage.cast_shadows, stage.reset_depth, *PLAY)

STAGE: tuple[System, ...] = (set_lights, stage.cast_shadows, draw_solids, draw_ghost)

# These need a Standing too.
JUDGED: tuple[System, ...] = (
    set_lights,
    stage.cast_shadows,
    draw_solids_and_splash,
    draw_ghost,
    draw_time,
    draw_chase,
    draw_spin,
    draw_feed,
    draw_judges,
    draw_board,
)

CUES: tuple[System, ...] = (draw_charge, draw_advice, draw_banner)
FRAME: tuple[System, ...] = (*JUDGED, *CUES)


def render(frame: Frame, systems: tuple[System, ...]) -> None:
    for system in systems:
        system(frame)
