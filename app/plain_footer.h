#pragma once

namespace wg {

/// Later versions of CLI11 would fill the examples into paragraphs.
void keepFooterAsWritten(auto& app) {
    if constexpr (requires { app.get_formatter()->enable_footer_formatting(false); })
        app.get_formatter()->enable_footer_formatting(false);
}

} // namespace wg
