#include "core/model/result.h"

#include "core/model/i18n.h"

#include <array>

namespace wg {

std::string describe(const PcieLink& link) {
    return i18n("Gen {} ×{}", link.generation, link.lanes);
}

std::string statusText(Status status) {
    return std::array{i18n("✓ Verified"), i18n("Not available"), i18n("✕ Wrong"), i18n("✕ Failed")}.at(
        static_cast<std::size_t>(status));
}

const char* symbol(Status status) {
    static constexpr std::array symbols{"ok", "unsupported", "wrong", "failed"};
    return symbols.at(static_cast<std::size_t>(status));
}

} // namespace wg
