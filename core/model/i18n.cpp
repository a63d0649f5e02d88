#include "core/model/i18n.h"

#include <libintl.h>

namespace wg {

std::string translateAndFormat(const char* sentence, fmt::format_args arguments) {
    return fmt::vformat(dgettext("warpgauge", sentence), arguments);
}

} // namespace wg
