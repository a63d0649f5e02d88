#version 330 core
// For OpenGL and Vulkan alike. The device that shapes the wave has lit it too.

#ifdef VULKAN
#extension GL_ARB_separate_shader_objects : require
layout(push_constant) uniform Constants { mat4 view; };
layout(location = 0)
#else
uniform mat4 view;
#endif
out vec4 shade;

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 colour;

void main() {
    gl_Position = view * vec4(position, 1);
    shade = colour;
}
