#pragma once

#include <array>

namespace wg {

/// Circles the origin, with z up. Input moves a target, and the view glides after it.
class Camera {
public:
    /// In radians.
    void orbit(double across, double up);
    /// Above 1 moves closer.
    void zoom(double factor);
    /// Returns whether the view is still moving.
    bool glide(double seconds);

    /// Column-major. Depths come out in scene radii.
    std::array<float, 16> viewProjection(double aspect, double sceneRadius) const;

private:
    struct Pose {
        double yaw = 0;
        double pitch = 0.72;
        double logDistance = 0.75;
    };
    Pose m_now;
    Pose m_target;
};

} // namespace wg
