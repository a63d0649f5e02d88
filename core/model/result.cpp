#include "core/model/result.h"

#include <array>

namespace wg {

const char* symbol(Status status) {
    static constexpr std::array symbols{"ok", "unsupported", "wrong", "failed"};
    return symbols.at(static_cast<std::size_t>(status));
}

} // namespace wg
