#version 330 core

in vec3 colour;
out vec4 result;

void main() {
    vec2 offset = 2.0 * gl_PointCoord - 1.0;
    float falloff = max(1.0 - dot(offset, offset), 0.0);
    // The profile's mean over the square is pi / 12.
    result = vec4(colour * falloff * falloff * 3.82, 1.0);
}
