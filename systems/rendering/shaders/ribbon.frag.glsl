#version 330
in vec4 tint;
in vec3 across;
in float keyed;
out vec4 pixel;

void main() {
    float off = abs(across.x), inside = (1 - off) * across.y;
    // A dark edge keeps apart strands that cross, and shows them against a pale shirt.
    float shade = mix(0.2, 1.0 + 0.3 * across.x * keyed, smoothstep(0.45, 1.3, inside));
    pixel = mix(vec4(tint.rgb, tint.a * (1 - off * off)), vec4(tint.rgb * shade, tint.a * min(inside * 1.4, 1)), across.z);
}
