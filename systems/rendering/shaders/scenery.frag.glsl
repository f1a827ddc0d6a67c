#version 330
#ifdef SHADOWS
#include "stage.glsl"
in vec3 place, spotlit;
#endif
in vec3 tint;
out vec4 pixel;

void main() {
    pixel = vec4(tint, 1);
#ifdef SHADOWS
    if (spotlit.g > 0.004) pixel.rgb -= 0.9 * spotlit * (1 - unshaded(place, vec3(0, 1, 0)));
#endif
}
