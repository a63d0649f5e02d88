#include "core/scenes/scenes.h"

#include "core/model/errors.h"
#include "core/model/i18n.h"

namespace wg {

const std::vector<SceneKind>& sceneKinds() {
    static const std::vector<SceneKind> kinds{{"galaxy", i18n("Spiral galaxy"), makeGalaxy},
                                              {"plummer", i18n("Star cluster"), makePlummerSphere}};
    return kinds;
}

const SceneKind& findScene(std::string_view key) {
    std::string keys;
    for (const SceneKind& kind : sceneKinds()) {
        if (kind.key == key)
            return kind;
        keys += (keys.empty() ? "" : ", ") + kind.key;
    }
    throw UsageError(i18n("There is no scene '{}'. Choose from {}.", key, keys));
}

} // namespace wg
