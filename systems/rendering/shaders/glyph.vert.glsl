#version 330
uniform vec3 view;
uniform sampler2D atlas;

in vec2 corner;
in vec4 box;  // pixels
in vec2 source;  // the glyph's corner in the atlas
in vec4 colour;

out vec2 texel;
flat out vec4 tint;

void main() {
    vec2 within = (corner + 1) / 2 * box.zw, place = (box.xy + within) / view.xy;
    gl_Position = vec4(2 * place.x - 1, 1 - 2 * place.y, 0, 1);
    texel = (source + within) / vec2(textureSize(atlas, 0));
    tint = colour;
}
