// The errors that nvidia-smi and any of NVIDIA's samples print.

#include "core/health/doctor.h"
#include "core/model/text.h"
#include "core/results/import/log.h"

#include <utility>

namespace wg::logs {
namespace {

class ErrorMessages : public Reader {
public:
    using Reader::Reader;

    void take(const Line& line) override {
        static const Pattern returned(" returned ", R"(^cu\w{1,40}(?:\(\d\))? returned (\d{1,4})$)");
        static const Pattern checked("code=", R"(^CUDA error at .* code=(\d{1,4})\((\w{1,60})\)(?: "(\w{1,60}))?)");
        static const Pattern smi("NVML", R"(^Failed to initialize NVML: ([\w /]{1,60}))");
        if (const int code = std::exchange(m_code, 0); code != 0 && line.text.starts_with("-> ") && line.ended)
            explain(code, oneLine(line.text.substr(3, 100)));
        if (const auto found = returned.in(line))
            m_code = static_cast<int>(count(found->at(1)));
        if (const auto found = checked.in(line))
            explain(static_cast<int>(count(found->at(1))),
                    found->at(2) + (found->at(3).empty() ? "" : " in " + found->at(3)));
        if (const auto found = smi.in(line))
            explain(0, found->at(1));
        if (line.text.starts_with("NVIDIA-SMI has failed because it couldn"))
            explain(0, "NVIDIA-SMI couldn't communicate with the NVIDIA driver");
    }

private:
    void explain(int code, const std::string& words) {
        log().saw("an error message");
        if (m_explained.size() < 20 && m_explained.insert(code == 0 ? words : std::to_string(code)).second)
            log().run.findings.push_back(explainLoggedError(code, words));
    }

    int m_code = 0;
    std::set<std::string> m_explained;
};

} // namespace

std::unique_ptr<Reader> readErrorMessages(Log& log) {
    return std::make_unique<ErrorMessages>(log);
}

} // namespace wg::logs
