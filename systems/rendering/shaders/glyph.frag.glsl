#version 330
uniform sampler2D atlas;
in vec2 texel;
flat in vec4 tint;
out vec4 pixel;

void main() {
    pixel = vec4(tint.rgb, tint.a * texture(atlas, texel).r);
}
