#version 330
// Signed distances give smooth edges without multisampling, which software GL cannot afford.
in vec2 local;
flat in vec4 sizes;
flat in vec2 facts;
in vec4 tint;
out vec4 pixel;

void main() {
    float distance;
    if (facts.x == 0) {  // capsule
        float along = clamp(local.x, -sizes.x, sizes.x);
        float radius = mix(sizes.z, sizes.w, 0.5 + along / (2 * sizes.x + 1e-4));
        vec2 outward = vec2(local.x - along, local.y);
        distance = length(outward) - radius;
    } else if (facts.x == 1) {  // rounded box, filled or outlined
        vec2 beyond = abs(local) - sizes.xy + sizes.z;
        distance = length(max(beyond, 0)) + min(max(beyond.x, beyond.y), 0) - sizes.z;
        distance = sizes.w > 0 ? abs(distance + sizes.w / 2) - sizes.w / 2 : distance;
    } else {  // arc, with round ends
        vec2 folded = vec2(local.x, abs(local.y));
        bool past_end = sizes.x * folded.y > sizes.y * folded.x;
        distance = (past_end ? length(folded - sizes.xy * sizes.z) : abs(length(folded) - sizes.z)) - sizes.w;
    }
    float cover = clamp(0.5 - distance * facts.y, 0, 1);
    pixel = vec4(tint.rgb, tint.a * cover * cover * (3 - 2 * cover));
}
