#version 330
#ifdef SHADOWS
#include "stage.glsl"
in vec3 place, facing;
in vec2 surface;
#endif
in vec3 tint;
out vec4 pixel;

void main() {
#if defined(SHADOWS) && !defined(CASTING)
    pixel = vec4(lit(place, normalize(facing), tint, surface.x, surface.y), 1);
#else
    pixel = vec4(tint, 1);
#endif
}
