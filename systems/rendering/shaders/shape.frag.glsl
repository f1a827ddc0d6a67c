#version 330
// Signed distances give smooth edges without multisampling, which software GL cannot afford.
// Software GL also runs every branch for every pixel, so the kinds of shape share one square root.
uniform vec4 outline;  // a panel's: colour and width

noperspective in vec2 local;
flat in vec4 sizes;
flat in vec2 facts;
flat in vec4 tint;
out vec4 pixel;

void main() {
    bool is_panel = facts.x == 3;
    float shift = is_panel ? sizes.w / 2 : 0, radius = sizes.z, half_stroke = 0;
    vec2 outward, straight = sizes.xy - shift - sizes.z;
    if (facts.x == 0) {  // capsule
        float along = clamp(local.x, -sizes.x, sizes.x);
        radius = mix(sizes.z, sizes.w, 0.5 + along / (2 * sizes.x + 1e-4));
        outward = vec2(local.x - along, local.y);
    } else if (facts.x == 2) {  // arc, with round ends
        vec2 folded = vec2(local.x, abs(local.y));
        bool past_end = sizes.x * folded.y > sizes.y * folded.x;
        outward = past_end ? folded - sizes.xy * sizes.z : folded;
        radius = past_end ? 0 : sizes.z;
        half_stroke = sizes.w;
    } else {  // rounded box, filled or outlined, or the face of a panel
        vec2 beyond = abs(local + shift) - straight;
        outward = max(beyond, 0);
        half_stroke = is_panel ? 0 : sizes.w / 2;
        radius -= min(max(beyond.x, beyond.y), 0) + half_stroke;
    }
    float distance = length(outward) - radius;
    distance = half_stroke > 0 ? abs(distance) - half_stroke : distance;
    vec3 colour = tint.rgb;
    if (is_panel) {
        colour = mix(colour, outline.rgb, clamp(0.5 + (distance + outline.a) * facts.y, 0, 1));
        distance = min(distance, length(max(abs(local - shift) - straight, 0)) - sizes.z);
    }
    pixel = vec4(colour, tint.a * clamp(0.5 - 1.2 * distance * facts.y, 0, 1));
}
