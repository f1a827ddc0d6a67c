#version 330
uniform vec3 spin;  // angle, blur from 0 to 1, and the yo-yo's radius
in vec3 facing;
in vec2 on_face;
flat in vec4 surface;
out vec4 pixel;

void main() {
    vec3 normal = normalize(facing), key = normalize(vec3(-0.45, 0.7, 0.6));
    // Three flashes on the face smear into a ring as the spin rises.
    float radius = length(on_face) / spin.z, wave = sin(3 * (atan(on_face.y, on_face.x + 1e-9) - spin.x));
    float band = smoothstep(0.42, 0.48, radius) * (1 - smoothstep(0.70, 0.76, radius));
    float flash = band * mix(smoothstep(0.3, 0.5, wave), 0.38 + 0.22 * wave, spin.y);
    vec3 paint = mix(surface.rgb, vec3(1), 0.85 * flash);
    float glint = pow(max(dot(normal, normalize(key + vec3(0, 0, 1))), 0), 12 + 40 * surface.a) * surface.a;
    float rim = pow(1 - abs(normal.z), 2) * max(normal.x, 0);
    pixel = vec4(paint * (0.42 + 0.75 * max(dot(normal, key), 0)) + glint + rim * vec3(0.1, 0.4, 0.6), 1);
}
