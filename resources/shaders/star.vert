#version 330 core

layout(location = 0) in vec4 body;
layout(location = 1) in vec3 light;

uniform mat4 viewProjection;
// The light of an average body at unit distance.
uniform float gain;
uniform float pointSize;

out vec3 colour;

void main() {
    gl_Position = viewProjection * vec4(body.xyz, 1.0);
    gl_PointSize = pointSize;
    // Light falls off with distance, but a star that passes the camera must not blind it.
    float distance = max(gl_Position.w, 0.3);
    colour = light * gain / (distance * distance * pointSize * pointSize);
}
