#version 330
#include "stage.glsl"
uniform vec3 spin;  // angle, blur from 0 to 1, and the yo-yo's radius
in vec3 place, facing;
in vec2 on_face;
flat in vec4 surface;
out vec4 pixel;

void main() {
#ifdef CASTING
    pixel = vec4(1);
#else
    // Three flashes on the face smear into a ring as the spin rises.
    float radius = length(on_face) / spin.z, wave = sin(3 * (atan(on_face.y, on_face.x + 1e-9) - spin.x));
    float band = smoothstep(0.4, 0.44, radius) * (1 - smoothstep(0.58, 0.62, radius));
    float flash = band * mix(smoothstep(0.3, 0.5, wave), 0.4 + 0.35 * wave, spin.y);
    vec3 normal = normalize(facing), paint = mix(surface.rgb * surface.rgb, vec3(0.9), 0.8 * flash);
    // Metal mirrors the lamps overhead and the dark floor; plastic only glints.
    vec3 mirrored = reflect(normalize(place - eye), normal);
    float metal = smoothstep(0.5, 0.8, surface.a), room = 0.55 + 1.3 * smoothstep(0.0, 0.7, mirrored.y);
    vec3 colour = lit(place, normal, paint * mix(1.15, room, metal), surface.a, 0);
    pixel = vec4(max(colour, 0.55 * sqrt(paint) * house_lights), 1);
#endif
}
