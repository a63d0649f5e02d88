#include "core/render/camera.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>

namespace wg {

void Camera::orbit(double across, double up) {
    m_target.yaw += across;
    m_target.pitch = std::clamp(m_target.pitch + up, -1.55, 1.55);
}

void Camera::zoom(double factor) {
    m_target.logDistance = std::clamp(m_target.logDistance - std::log(factor), -1.5, 3.0);
}

bool Camera::glide(double seconds) {
    const double share = 1 - std::exp(-seconds / 0.07);
    double left = 0;
    for (const auto part : {&Pose::yaw, &Pose::pitch, &Pose::logDistance}) {
        m_now.*part = std::lerp(m_now.*part, m_target.*part, share);
        left += std::abs(m_target.*part - m_now.*part);
    }
    return left > 1e-3;
}

std::array<float, 16> Camera::viewProjection(double aspect, double sceneRadius) const {
    const glm::dvec3 eye =
        std::exp(m_now.logDistance) * glm::dvec3(std::cos(m_now.pitch) * std::cos(m_now.yaw),
                                                 std::cos(m_now.pitch) * std::sin(m_now.yaw), std::sin(m_now.pitch));
    const glm::mat4 matrix(glm::perspective(0.8, aspect, 0.02, 200.0) *
                           glm::lookAt(eye, glm::dvec3(0), glm::dvec3(0, 0, 1)) *
                           glm::scale(glm::dmat4(1), glm::dvec3(1 / sceneRadius)));
    std::array<float, 16> numbers{};
    std::copy_n(glm::value_ptr(matrix), numbers.size(), numbers.begin());
    return numbers;
}

} // namespace wg
