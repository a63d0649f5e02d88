#version 330 core

uniform sampler2D source;
uniform sampler2D glow;
// The share of the light that stays in the points.
uniform float sharpness;

in vec2 place;
out vec4 result;

void main() {
    vec3 light = mix(texture(glow, place).rgb, texture(source, place).rgb, sharpness);
    // As astronomers do, stretch the brightness and keep the hue, so that core and rim both show.
    float level = max(dot(light, vec3(0.3, 0.5, 0.2)), 1e-6);
    float stretched = 0.22 * log(1.0 + 1.6 * level);
    light *= stretched / level;
    // Only the very brightest parts burn out to white, as on film.
    light = 1.0 - exp(-light * (1.0 + light) - 0.8 * pow(stretched, 5.0));
    vec3 sky = vec3(0.0006, 0.0009, 0.002);
    // Noise of one step in 255 hides the bands in faint gradients.
    float dither = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)))) - 0.5;
    result = vec4(pow(light + sky, vec3(1.0 / 1.7)) + dither / 255.0, 1.0);
}
