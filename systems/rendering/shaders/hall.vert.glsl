#version 330
// The wall, the floor and their light, worked out at the corners of a coarse grid: far cheaper than at every pixel.
uniform vec4 frame;  // metres from the stage's centre at the screen's top left, and metres across and down
uniform vec4 show;   // the performer's x, the floor's height, beats, the music's energy
uniform vec2 mood;   // the beat's pulse, and how far the house lights are dimmed for a menu

in vec3 grid;  // across and down from 0 to 1, and 1 for the floor
out vec3 light;

const vec3 PINK = vec3(0.95, 0.16, 0.48), CYAN = vec3(0.08, 0.62, 0.98), WARM = vec3(0.50, 0.42, 0.80);

float bell(float x) { return 1 / (1 + x * x * (1 + x * x)); }

float beam(vec2 at, float from, float slant) {
    float drop = max(2.3 - at.y, 0.1), width = 0.05 + 0.085 * drop;
    return bell((at.x - from - slant * drop) / width) / (0.9 + 0.45 * drop);
}

void main() {
    float horizon = clamp((frame.y - show.y - 0.3) / frame.w, 0, 1);
    vec2 screen = vec2(grid.x, grid.z == 0 ? grid.y * horizon : mix(horizon, 1, grid.y));
    vec2 at = vec2(frame.x + screen.x * frame.z, frame.y - screen.y * frame.w);
    float aside = at.x - show.x, height = at.y - show.y, power = show.w * (0.42 + 0.2 * mood.x);
    float sway = 0.2 * sin(show.z * 0.3927), other = 0.16 * sin(show.z * 0.19635 + 2);
    vec2 lit = vec2(aside * 0.6 + at.x * 0.4, at.y);
    if (grid.z == 0) {
        light = mix(vec3(0.075, 0.055, 0.17), vec3(0.02, 0.018, 0.06), clamp(height / 2.8, 0, 1));
        light += WARM * 0.30 * bell(aside / (0.55 + 0.25 * max(2.6 - height, 0))) * bell((height - 1.2) / 1.5);
        light += power * PINK * (beam(lit, -2.1, 0.30 + sway) + 0.7 * beam(lit, 1.0, 0.25 + other));
        light += power * CYAN * (beam(lit, 2.1, -0.30 - sway) + 0.7 * beam(lit, -1.0, -0.25 - other));
    } else {
        light = vec3(0.045, 0.038, 0.105) + WARM * 0.62 * bell(length(vec2(aside / 1.15, height / 0.21)));
        light += power * 0.45 * PINK * bell(length(vec2((lit.x + 1.1 - 3.3 * sway) / 0.55, (height - 0.2) / 0.12)));
        light += power * 0.45 * CYAN * bell(length(vec2((lit.x - 1.1 + 3.3 * sway) / 0.55, (height - 0.2) / 0.12)));
    }
    light *= (1 - 0.55 * pow(abs(2 * screen.x - 1), 3)) * (1 - mood.y);
    gl_Position = vec4(2 * screen.x - 1, 1 - 2 * screen.y, 0, 1);
}
