// Problems that move bytes: within the device, and between it and the host.

#include "core/engine/inputs.h"
#include "core/engine/problem.h"
#include "core/model/errors.h"
#include "core/model/i18n.h"
#include "kernels/cpu/stream.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

namespace wg {
namespace {

/// Looks at every element of a small output, and at windows spread over a large one, its two ends included.
template <class T>
Check checkElements(const Region& out, const auto& isRight) {
    constexpr std::uint64_t window = 4096;
    const std::uint64_t count = out.bytes / sizeof(T);
    for (const std::uint64_t index : sampleIndices((count + window - 1) / window, 64)) {
        const std::uint64_t first = index * window;
        const std::vector<T> values = out.read<T>(first, std::min(window, count - first));
        for (std::uint64_t at = 0; at < values.size(); ++at)
            if (!isRight(first + at, values[at]))
                return {i18n("The output is wrong at byte {}.", formatCount((first + at) * sizeof(T)))};
    }
    return {};
}

std::uint32_t wordOf(const RandomInput& input, std::uint64_t index) {
    std::uint32_t word = 0;
    std::memcpy(&word, &input.bytes()[index % input.period() * sizeof word], sizeof word);
    return word;
}

Check checkSum(const StreamTask& task, const RandomInput& a) {
    std::uint64_t expected = 0;
    const std::uint64_t laps = task.elements / a.period();
    const std::uint64_t rest = task.elements % a.period();
    for (std::uint64_t index = 0; index < std::min(task.elements, a.period()); ++index)
        expected += wordOf(a, index) * (laps + (index < rest ? 1 : 0));
    const auto counters = task.out.read<std::uint32_t>(0, StreamTask::counters);
    if (std::reduce(counters.begin(), counters.end()) != static_cast<std::uint32_t>(expected))
        return {i18n("The sum of the data that was read is wrong.")};
    return {};
}

Check checkStream(const StreamTask& task, const RandomInput& a, const RandomInput& b) {
    switch (task.recipe.operation) {
    case StreamRecipe::Read:
        return checkSum(task, a);
    case StreamRecipe::Write:
        return checkElements<std::uint32_t>(task.out, [](std::uint64_t index, std::uint32_t value) {
            return value == static_cast<std::uint32_t>(index * StreamTask::multiplier);
        });
    case StreamRecipe::Copy:
        return checkElements<std::uint32_t>(
            task.out, [&](std::uint64_t index, std::uint32_t value) { return value == wordOf(a, index); });
    case StreamRecipe::Triad:
        break;
    }
    return checkElements<float>(task.out, [&](std::uint64_t index, float value) {
        const double first = a.exact(index);
        const double second = StreamTask::scalar * b.exact(index);
        return std::abs(value - (first + second)) <= 2e-7 * (std::abs(first) + std::abs(second));
    });
}

} // namespace

Problem pose(const StreamRecipe& recipe, std::uint64_t size, Workspace& workspace) {
    StreamTask task{recipe, recipe.elements(size)};
    if (task.elements == 0)
        throw Unsupported(i18n("The smallest working set is {} bytes.", 4 * recipe.arrays()));
    const bool reads = recipe.operation == StreamRecipe::Read;
    std::vector needs(recipe.arrays(), Workspace::Need{4.0 * static_cast<double>(task.elements)});
    if (reads)
        needs.insert(needs.begin(), {4.0 * StreamTask::counters});
    const std::vector<Region> regions = workspace.allocate(needs);

    const RandomInput a(0, Precision::Fp32);
    const RandomInput b(1, Precision::Fp32);
    task.out = regions[0];
    if (regions.size() > 1)
        a.fill(task.a = regions[1]);
    if (regions.size() > 2)
        b.fill(task.b = regions[2]);
    return {.task = task,
            .reset = [=] { reads ? task.out.fill({}) : task.out.poison(); },
            .check = [=] { return checkStream(task, a, b); }};
}

Problem pose(const TransferRecipe& recipe, std::uint64_t size, Workspace& workspace) {
    const auto bytes = static_cast<double>(size);
    const auto regions = workspace.allocate({{bytes, recipe.pinned ? Place::Pinned : Place::Pageable}, {bytes}});
    const bool uploads = recipe.direction == TransferRecipe::Upload;
    const Region to = regions[uploads ? 1 : 0];
    const RandomInput input(0, Precision::Fp32);
    input.fill(regions[uploads ? 0 : 1]);
    // Lines that the cores have just written would be fetched from their caches, a quarter slower than from memory.
    if (uploads && recipe.pinned)
        cpu::evict(regions[0].as<std::byte>(), size);
    return {.task = TransferTask{recipe, regions[0], regions[1]},
            .reset = [=] { to.poison(); },
            .check =
                [=, pattern = input.bytes()] {
                    return checkElements<std::byte>(to, [&](std::uint64_t index, std::byte value) {
                        return value == pattern[index % pattern.size()];
                    });
                }};
}

} // namespace wg
