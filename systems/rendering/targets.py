"""This module holds the two off-screen render targets: a multisampled picture and the shadow map."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from arcade.gl import Context, Framebuffer
from pyglet import gl

from systems.rendering.flat.palette import Colour
from systems.rendering.programs import geometry_of, load_program

SHADOW_SIZE = 2048
SHADOW_UNIT = 1  # Text uses the first texture unit, and may be drawn between two solids.


class Smoothed:
    """This target is multisampled. A shader averages its samples, as a blit fails if the screen's format differs."""

    def __init__(self, context: Context, size: tuple[int, int], samples: int) -> None:
        self.size, self._context = size, context
        samples = min(samples, context.info.MAX_SAMPLES)
        self._colour = context.texture(size, samples=samples)
        self._frame = context.framebuffer(color_attachments=[self._colour])
        self._depth = gl.GLuint()  # arcade's depth textures cannot have samples
        gl.glGenRenderbuffers(1, self._depth)
        gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, self._depth)
        gl.glRenderbufferStorageMultisample(gl.GL_RENDERBUFFER, samples, gl.GL_DEPTH_COMPONENT24, *size)
        with self._frame.activate():
            gl.glFramebufferRenderbuffer(gl.GL_FRAMEBUFFER, gl.GL_DEPTH_ATTACHMENT, gl.GL_RENDERBUFFER, self._depth)
        self._program = load_program(context, "resolve")
        self._program["samples"] = samples
        self._screen = geometry_of(context, np.array([(-1, -1), (3, -1), (-1, 3)]), "2f", ["corner"])

    def release(self) -> None:
        gl.glDeleteRenderbuffers(1, self._depth)

    @contextmanager
    def drawing(self) -> Iterator[None]:
        with self._frame.activate():
            yield
        self._colour.use(0)
        self._context.enable_only()
        self._screen.render(self._program)


def shadow_map(context: Context) -> Framebuffer:
    depth = context.depth_texture((SHADOW_SIZE, SHADOW_SIZE))
    depth.filter, depth.compare_func = (context.NEAREST, context.NEAREST), None
    depth.wrap_x = depth.wrap_y = context.CLAMP_TO_EDGE
    unused = context.texture(depth.size, components=1)  # arcade wants every framebuffer to have a colour
    return context.framebuffer(color_attachments=[unused], depth_attachment=depth)


def clear_depth() -> None:
    gl.glClear(gl.GL_DEPTH_BUFFER_BIT)


def clear_to(colour: Colour) -> None:
    gl.glClearColor(*colour)
    gl.glClear(gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT)
