// All stage shaders share this block, which lighting.py fills in. Places are in metres from the performer's chest.
layout(std140) uniform Stage {
    mat4 camera, shadow_camera;
    vec3 eye; float focal;  // pixels in a metre, a metre away
    vec3 right; float centre_x;
    vec3 up; float centre_y;
    vec3 back; float padding;
    vec3 key; float beams;
    vec2 pixels; float stance, floor_height;
    float beat, pulse, energy, cheer;
    float heat;  // of the streak, from 0 to 1
    vec4 low_air, high_air, key_colour, left_colour, right_colour;
};

vec3 rotated(vec4 q, vec3 v) { return v + 2 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

const vec3 INK = vec3(0.106, 0.078, 0.2), PAPER = vec3(1, 0.957, 0.863);

// Return the pixels that a line of this width at 720 lines has in this picture.
float in_pixels(float width) { return width * min(pixels.x, pixels.y) / 720; }

// Return a place on an outline, which is the back of a mesh that has been swollen by about `width` pixels.
// It is also moved away from the eye, so that a seam or a pupil, which barely stands out, gets no line of its own.
vec3 swollen(vec3 place, vec3 normal, float width, float sunk) {
    vec3 away = place - eye;
    float pixel = -dot(away, back) / focal;  // m
    return place + normal * clamp(0.004, 0.55 * in_pixels(width) * pixel, in_pixels(width) * pixel) + normalize(away) * sunk;
}

// Return how far a surface is inside its lit side, its rim of light and its glint. Each begins where its number passes 0.
// The light keeps its place beside the camera, so that a figure is modelled alike from every side.
vec3 tones_of(vec3 place, vec3 normal, float gloss, float warmth) {
    vec3 seen = normal * mat3(right, up, back);
    float lit = dot(seen, vec3(-0.6, 0.48, 0.64)), edge = 1 - dot(normal, normalize(eye - place));
    float rim = min(edge - 0.66, dot(seen.xy, vec2(0.9, 0.44)) - 0.6);
    return vec3(lit - 0.3 + 0.2 * warmth, rim, gloss < 0.25 ? -1.0 : dot(seen, vec3(-0.42, 0.5, 0.757)) - 0.975);
}

// Return a colour as it is printed. Nothing is quite as dark as the ink, or an outline would be lost against it.
vec3 printed(vec3 colour) { return mix(0.7 * INK, mix(vec3(1), key_colour.rgb, 0.25), colour); }

// Return what a colour is multiplied by in the shade, which is violet on cloth and rosy on skin.
vec3 shade_of(float warmth) { return mix(vec3(0.63, 0.6, 0.85), vec3(0.87, 0.68, 0.72), warmth); }

#ifdef SHADOWS
uniform sampler2D shadow_map;

// Return a number that is below 0 in a cast shadow. Many samples round the shadow's edge off, and what is within
// three centimetres casts none, since a surface that shades itself does so raggedly.
float unshaded(vec3 place, vec3 normal) {
    vec3 at = (shadow_camera * vec4(place + 0.008 * normal + 0.03 * key, 1)).xyz * 0.5 + 0.5;
    float sum = 0;
    for (int tap = 0; tap < 24; tap++) {
        vec2 beside = vec2(cos(2.4 * tap), sin(2.4 * tap)) * sqrt(tap + 0.5) * 0.0004;
        sum += smoothstep(-0.002, 0.0, textureLod(shadow_map, at.xy + beside, 0).r - at.z);
    }
    return max(abs(at.x - 0.5), abs(at.y - 0.5)) > 0.5 || at.z > 1 ? 0.5 : sum / 24 - 0.5;
}
#endif
