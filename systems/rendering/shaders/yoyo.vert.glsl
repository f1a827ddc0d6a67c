#version 330
uniform vec3 view;
uniform vec3 place;   // units across and down, and units in a metre
uniform vec3 axis;    // of the half being drawn, pointing out of the gap
uniform vec4 coil;    // its colour and its radius

in vec3 position;
in vec3 normal;
in vec4 material;  // colour and shine; a negative shine marks the coil, which is made with a radius of 1

out vec3 facing;
out vec2 on_face;
flat out vec4 surface;

void main() {
    vec3 across = normalize(cross(vec3(0, 1, 0), axis) + vec3(1e-4, 0, 0)), up = cross(axis, across);
    mat3 turn = mat3(across, up, axis);
    bool is_coil = material.a < 0;
    vec3 point = turn * vec3(position.xy * (is_coil ? coil.a : 1), position.z);
    vec2 screen = (place.xy + vec2(point.x, -point.y) * place.z) * view.z / view.xy;
    gl_Position = vec4(2 * screen.x - 1, 1 - 2 * screen.y, -point.z * 10, 1);
    facing = turn * normal;
    on_face = is_coil ? vec2(0) : position.xy;
    surface = is_coil ? vec4(coil.rgb, 0) : material;
}
