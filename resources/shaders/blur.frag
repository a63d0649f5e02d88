#version 330 core

// Four bilinear taps. Run down a chain of halved images and back up it, they add up to a wide, smooth glow.

uniform sampler2D source;
uniform vec2 reach;
uniform float weight;

in vec2 place;
out vec4 result;

void main() {
    vec2 other = vec2(reach.x, -reach.y);
    result = 0.25 * weight * (texture(source, place + reach) + texture(source, place - reach) +
                              texture(source, place + other) + texture(source, place - other));
}
