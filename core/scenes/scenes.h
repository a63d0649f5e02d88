#pragma once

#include "core/model/body.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace wg {

/// What a body stands for, which sets how it is drawn.
enum class Population : std::uint8_t { OldStar, DiscStar, YoungStar, Nebula, DarkMatter };

/// A system at rest about the origin, ready to be shown.
struct Scene {
    System system;
    std::vector<Population> populations; ///< One for each body. Dark matter comes last.
    double radius = 0;                   ///< Of the part worth looking at.
};

struct SceneKind {
    std::string key;
    std::string title;
    /// The same count and seed give the same scene.
    Scene (*make)(std::uint64_t bodies, std::uint64_t seed);
};

/// The default first.
const std::vector<SceneKind>& sceneKinds();
/// Throws UsageError.
const SceneKind& findScene(std::string_view key);

Scene makeGalaxy(std::uint64_t bodies, std::uint64_t seed);
Scene makePlummerSphere(std::uint64_t bodies, std::uint64_t seed);

} // namespace wg
