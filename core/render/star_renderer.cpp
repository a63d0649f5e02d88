#include "core/render/star_renderer.h"

#include "core/render/gl_objects.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

namespace wg {
namespace {

constexpr const char* starVertex =
#include "star.vert.inc"
    ;
constexpr const char* starFragment =
#include "star.frag.inc"
    ;
constexpr const char* screenVertex =
#include "screen.vert.inc"
    ;
constexpr const char* blurFragment =
#include "blur.frag.inc"
    ;
constexpr const char* toneFragment =
#include "tone.frag.inc"
    ;

using Light = std::array<float, 3>;

/// Linear red, green and blue, by population.
constexpr auto colours = std::to_array<Light>(
    {{1.5F, 0.92F, 0.46F}, {0.95F, 0.72F, 0.56F}, {0.36F, 0.72F, 1.9F}, {4.2F, 0.9F, 2.1F}, {0, 0, 0}});

constexpr int glowLevels = 6;

void set(GLuint program, const char* name, double value) {
    glUniform1f(glGetUniformLocation(program, name), static_cast<float>(value));
}

} // namespace

struct StarRenderer::State {
    gl::Name starProgram = gl::makeProgram(starVertex, starFragment);
    gl::Name blurProgram = gl::makeProgram(screenVertex, blurFragment);
    gl::Name toneProgram = gl::makeProgram(screenVertex, toneFragment);
    gl::Name positions = gl::makeBuffer();
    gl::Name lights = gl::makeBuffer();
    gl::Name starArray = gl::makeVertexArray();
    gl::Name emptyArray = gl::makeVertexArray();
    /// The full image, then each half the size of the one before.
    std::vector<gl::Target> levels;
    GLsizei drawn = 0;
    double sceneRadius = 1;

    /// 0 for a crowd that looks smooth by itself, 1 for stars so few that the glow must fill the gaps.
    double sparseness() const { return std::clamp(std::log(3e5 / std::max(drawn, 1)) / 4, 0.0, 1.0); }

    void resize(int width, int height) {
        if (!levels.empty() && levels[0].width == width && levels[0].height == height)
            return;
        levels.clear();
        for (int level = 0; level <= glowLevels; ++level)
            levels.emplace_back(std::max(width >> level, 1), std::max(height >> level, 1));
    }

    void drawStars(const Camera& camera) const {
        const gl::Target& image = levels[0];
        image.bind();
        glClearColor(0, 0, 0, 0);
        glClear(GL_COLOR_BUFFER_BIT);
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE, GL_ONE);
        glEnable(GL_PROGRAM_POINT_SIZE);
        glUseProgram(starProgram);
        const auto matrix = camera.viewProjection(static_cast<double>(image.width) / image.height, sceneRadius);
        glUniformMatrix4fv(glGetUniformLocation(starProgram, "viewProjection"), 1, GL_FALSE, matrix.data());
        // The scene gives the same light however many bodies share it, and however many pixels it covers.
        set(starProgram, "gain", 2.4 * image.height * image.height / std::max(drawn, 2000));
        set(starProgram, "pointSize", std::max(2.0, std::lerp(2.0, 3.2, sparseness()) * image.height / 750));
        glBindVertexArray(starArray);
        glDrawArrays(GL_POINTS, 0, drawn);
    }

    void blur(const gl::Target& from, const gl::Target& to, double weight) const {
        to.bind();
        glBindTexture(GL_TEXTURE_2D, from.texture);
        const float texels = from.width > to.width ? 1 : 0.6F;
        glUniform2f(glGetUniformLocation(blurProgram, "reach"), texels / static_cast<float>(from.width),
                    texels / static_cast<float>(from.height));
        set(blurProgram, "weight", weight);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }

    /// Leaves it in levels[1].
    void spreadGlow() const {
        glUseProgram(blurProgram);
        glBindVertexArray(emptyArray);
        glDisable(GL_BLEND);
        for (int level = 1; level <= glowLevels; ++level)
            blur(levels[level - 1], levels[level], 1);
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE, GL_CONSTANT_ALPHA);
        for (int level = glowLevels; level > 1; --level) {
            const double wider = level > 4 ? 0.45 : std::lerp(0.6, 0.9, sparseness());
            glBlendColor(0, 0, 0, static_cast<float>(1 - wider));
            blur(levels[level], levels[level - 1], wider);
        }
        glDisable(GL_BLEND);
    }

    void toneMap(unsigned framebuffer) const {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glViewport(0, 0, levels[0].width, levels[0].height);
        glUseProgram(toneProgram);
        glUniform1i(glGetUniformLocation(toneProgram, "glow"), 1);
        set(toneProgram, "sharpness", std::lerp(0.55, 0.3, sparseness()));
        for (const int unit : {1, 0}) {
            glActiveTexture(GL_TEXTURE0 + unit);
            glBindTexture(GL_TEXTURE_2D, levels[unit].texture);
        }
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
};

StarRenderer::StarRenderer() : m_state(std::make_unique<State>()) {}

StarRenderer::~StarRenderer() = default;

void StarRenderer::setBodies(std::span<const Population> populations, double sceneRadius) {
    State& state = *m_state;
    // Scenes keep their dark matter at the end, where it need not be drawn.
    const auto lit = populations.first(std::ranges::find(populations, Population::DarkMatter) - populations.begin());
    std::vector<Light> lights;
    lights.reserve(lit.size());
    // Most stars are dim and a few are bright. The mean is 1.
    std::minstd_rand random(lit.size());
    std::uniform_real_distribution<float> rank(0.002F, 1);
    for (const Population population : lit) {
        const Light& colour = colours.at(static_cast<std::size_t>(population));
        const float brightness = 0.52F / std::sqrt(rank(random));
        lights.push_back({colour[0] * brightness, colour[1] * brightness, colour[2] * brightness});
    }
    state.drawn = static_cast<GLsizei>(lit.size());
    state.sceneRadius = sceneRadius;

    glBindVertexArray(state.starArray);
    const auto attach = [](GLuint location, GLuint buffer, GLint floats, std::size_t count, const void* data) {
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(count * floats * sizeof(float)), data,
                     data ? GL_STATIC_DRAW : GL_DYNAMIC_DRAW);
        glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, 0, nullptr);
        glEnableVertexAttribArray(location);
    };
    attach(0, state.positions, 4, populations.size(), nullptr);
    attach(1, state.lights, 3, lights.size(), lights.data());
}

unsigned StarRenderer::positionBuffer() const {
    return m_state->positions;
}

void StarRenderer::uploadPositions(std::span<const std::byte> positions) {
    glBindBuffer(GL_ARRAY_BUFFER, m_state->positions);
    glBufferSubData(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(positions.size()), positions.data());
}

void StarRenderer::draw(const Camera& camera, unsigned framebuffer, int width, int height) {
    glDisable(GL_DEPTH_TEST);
    m_state->resize(width, height);
    m_state->drawStars(camera);
    m_state->spreadGlow();
    m_state->toneMap(framebuffer);
}

} // namespace wg
