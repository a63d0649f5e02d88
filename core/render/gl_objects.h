#pragma once

#include <epoxy/gl.h>

#include <utility>

/// Owners of OpenGL objects. Their context is current whenever one is made, used or destroyed.
namespace wg::gl {

class Name {
public:
    using Destroy = void (*)(GLuint);

    Name(GLuint name, Destroy destroy) : m_name(name), m_destroy(destroy) {}
    Name(Name&& other) noexcept : m_name(std::exchange(other.m_name, 0)), m_destroy(other.m_destroy) {}
    ~Name() { m_destroy(m_name); }

    operator GLuint() const { return m_name; }

private:
    GLuint m_name;
    Destroy m_destroy;
};

Name makeBuffer();
Name makeVertexArray();
/// Throws Unsupported with the driver's log.
Name makeProgram(const char* vertexSource, const char* fragmentSource);

/// A half-float image to draw into.
struct Target {
    Target(int targetWidth, int targetHeight);
    void bind() const;

    int width;
    int height;
    Name texture;
    Name framebuffer;
};

} // namespace wg::gl
