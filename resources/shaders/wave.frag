#version 330 core

#ifdef VULKAN
#extension GL_ARB_separate_shader_objects : require
layout(location = 0)
#endif
in vec4 shade;

layout(location = 0) out vec4 colour;

void main() {
    colour = shade;
}
