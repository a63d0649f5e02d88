#include "core/model/files.h"

#include "core/model/errors.h"
#include "core/model/i18n.h"
#include "core/model/units.h"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <fstream>

namespace wg {
namespace fs = std::filesystem;
namespace {

std::string cannotWrite(const fs::path& path) {
    return i18n("Cannot write '{}'", path.string());
}

/// Follows links, so that the file is replaced and not the link to it.
fs::path targetOf(const fs::path& path) {
    std::error_code error;
    const fs::path target = fs::weakly_canonical(fs::absolute(path, error), error);
    return error ? path : target;
}

std::error_code lastError() {
    return {errno, std::generic_category()};
}

std::error_code write(const fs::path& path, std::string_view contents) {
    std::ofstream file(path, std::ios::binary);
    file << contents;
    file.close();
    return file ? std::error_code() : lastError();
}

} // namespace

bool isStream(const fs::path& path) {
    std::error_code error;
    return fs::is_other(path, error);
}

void checkWritable(const fs::path& path) {
    std::error_code error;
    if (fs::is_directory(path, error))
        error = std::make_error_code(std::errc::is_a_directory);
    else if ((access(path.c_str(), W_OK) != 0 && errno != ENOENT) ||
             (!isStream(path) && access(targetOf(path).parent_path().c_str(), W_OK) != 0))
        error = lastError();
    else
        return;
    throw UsageError(cannotWrite(path) + ": " + error.message() + ".");
}

std::string readFile(const fs::path& path, std::uint64_t mostBytes) {
    const auto refuseOver = [&](std::uint64_t bytes) {
        if (bytes > mostBytes)
            throw UsageError(i18n("It is larger than {}.", formatBytes(static_cast<double>(mostBytes))));
    };
    std::error_code unknown;
    if (const std::uint64_t size = fs::file_size(path, unknown); !unknown)
        refuseOver(size);
    std::ifstream file(path, std::ios::binary);
    std::string contents;
    for (std::array<char, 1 << 16> block; file.read(block.data(), block.size()) || file.gcount() > 0;)
        refuseOver(contents.append(block.data(), file.gcount()).size());
    if (!file.eof())
        throw UsageError(lastError().message() + ".");
    return contents;
}

void saveFile(const fs::path& path, std::string_view contents) {
    std::error_code error;
    if (isStream(path)) {
        error = write(path, contents);
    } else {
        const fs::path target = targetOf(path);
        const fs::path draft = target.parent_path() / fmt::format(".warpgauge-{}.part", getpid());
        std::error_code ignored;
        error = write(draft, contents);
        if (const fs::file_status old = fs::status(target, ignored); fs::exists(old))
            fs::permissions(draft, old.permissions(), ignored);
        if (!error)
            fs::rename(draft, target, error);
        fs::remove(draft, ignored);
    }
    if (error)
        throw std::system_error(error, cannotWrite(path));
}

} // namespace wg
