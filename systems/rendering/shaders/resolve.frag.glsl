#version 330
uniform sampler2DMS picture;
uniform int samples;
out vec4 pixel;

void main() {
    vec3 sum = vec3(0);
    for (int each = 0; each < samples; each++) sum += texelFetch(picture, ivec2(gl_FragCoord.xy), each).rgb;
    pixel = vec4(sum / samples, 1);
}
