#include "core/model/catalogue.h"

#include "core/model/i18n.h"

#include <algorithm>
#include <cmath>

namespace wg {
namespace {

/// Powers of two, with a size halfway to the next from `fineFrom` up to `fineTo`.
std::vector<std::uint64_t> ladder(std::uint64_t from, std::uint64_t to, std::uint64_t fineFrom = 0,
                                  std::uint64_t fineTo = 0) {
    std::vector<std::uint64_t> sizes;
    for (std::uint64_t size = from; size <= to; size *= 2) {
        sizes.push_back(size);
        if (size >= fineFrom && size < fineTo)
            sizes.push_back(size + (size / 2));
    }
    return sizes;
}

Benchmark memory() {
    const Ceiling bus{"memory", i18n("memory peak")};
    return {.key = "memory",
            .page = i18n("Bandwidth"),
            .title = i18n("On the device"),
            .summary = i18n("How fast data moves, by size. Small working sets fit in the cache and can outrun memory."),
            .unit = Unit::BytesPerSecond,
            .axis = Benchmark::Axis::WorkingSet,
            .axisTitle = i18n("Working set"),
            .sizes = ladder(16 * kib, 4 * gib, mib, 256 * mib),
            .variants = {{"read", i18n("Read"), StreamRecipe{StreamRecipe::Read}, bus},
                         {"write", i18n("Write"), StreamRecipe{StreamRecipe::Write}, bus},
                         {"copy", i18n("Copy"), StreamRecipe{StreamRecipe::Copy}, bus},
                         {"triad", i18n("Triad"), StreamRecipe{StreamRecipe::Triad}, bus}},
            .work = [](const Recipe& recipe, std::uint64_t size) {
                const auto& stream = std::get<StreamRecipe>(recipe);
                return static_cast<double>(4 * stream.arrays() * stream.elements(size));
            }};
}

Benchmark transfer() {
    using enum TransferRecipe::Direction;
    const Ceiling link{"link", i18n("PCIe peak")};
    return {.key = "transfer",
            .page = i18n("Bandwidth"),
            .title = i18n("Host ↔ device"),
            .summary = i18n("How fast data reaches the GPU and comes back. Pinned memory saves the driver a copy."),
            .unit = Unit::BytesPerSecond,
            .axis = Benchmark::Axis::Bytes,
            .axisTitle = i18n("Transfer size"),
            .sizes = ladder(4 * kib, gib),
            .variants = {{"upload-pinned", i18n("Upload, pinned"), TransferRecipe{Upload, true}, link},
                         {"download-pinned", i18n("Download, pinned"), TransferRecipe{Download, true}, link},
                         {"upload-pageable", i18n("Upload, pageable"), TransferRecipe{Upload, false}, link},
                         {"download-pageable", i18n("Download, pageable"), TransferRecipe{Download, false}, link}},
            .work = [](const Recipe&, std::uint64_t size) { return static_cast<double>(size); }};
}

Benchmark matmul() {
    using enum MatmulRecipe::Kernel;
    using enum Precision;
    const auto ceiling = [](const char* peak, Precision precision) {
        return Ceiling{peak, i18n("{} peak", formatOf(precision).name)};
    };
    const auto library = [&](const char* key, const char* peak, Precision precision) {
        return Variant{key, i18n("Library {}", formatOf(precision).name), MatmulRecipe{Library, precision},
                       ceiling(peak, precision)};
    };
    return {.key = "matmul",
            .page = i18n("Matrix multiply"),
            .title = i18n("Matrix multiply"),
            .summary = i18n("The arithmetic behind AI and simulation, from a first attempt to the tuned library."),
            .unit = Unit::FlopsPerSecond,
            .axis = Benchmark::Axis::Count,
            .axisTitle = i18n("Matrix side"),
            .sizes = ladder(128, 8192, 256, 8192),
            .variants = {{"naive", i18n("Naive FP32"), MatmulRecipe{Naive, Fp32}, ceiling("fp32", Fp32)},
                         {"tiled", i18n("Tiled FP32"), MatmulRecipe{Tiled, Fp32}, ceiling("fp32", Fp32)},
                         library("library-fp64", "matrix-fp64", Fp64),
                         library("library-fp32", "fp32", Fp32),
                         library("library-tf32", "matrix-tf32", Tf32),
                         library("library-fp16", "matrix-fp16", Fp16),
                         library("library-bf16", "matrix-bf16", Bf16)},
            .work = [](const Recipe&, std::uint64_t size) { return 2 * std::pow(static_cast<double>(size), 3); }};
}

Benchmark nbody() {
    using enum GravityRecipe::Kernel;
    using enum Precision;
    // The FP32 peak counts two operations an instruction. The classic kernel needs 13 instructions an interaction;
    // the pairwise one needs 15 for two, or 17 when masses differ.
    return {.key = "nbody",
            .page = i18n("N-body"),
            .title = i18n("N-body"),
            .summary = i18n("Every star pulls on every other. Working out each pair once saves nearly half the work."),
            .unit = Unit::InteractionsPerSecond,
            .axis = Benchmark::Axis::Count,
            .axisTitle = i18n("Bodies"),
            .sizes = ladder(1024, mib),
            .variants = {{"classic",
                          i18n("Classic"),
                          GravityRecipe{Classic, Fp32, true},
                          {"fp32", i18n("classic limit"), 0.5 / 13}},
                         {"pairwise",
                          i18n("Pairwise"),
                          GravityRecipe{Pairwise, Fp32, true},
                          {"fp32", i18n("pairwise limit"), 1.0 / 15}},
                         {"pairwise-mixed",
                          i18n("Pairwise, mixed masses"),
                          GravityRecipe{Pairwise, Fp32, false},
                          {"fp32", i18n("mixed-mass limit"), 1.0 / 17}},
                         {"pairwise-fp64", i18n("Pairwise FP64"), GravityRecipe{Pairwise, Fp64, true}, {}},
                         {"pairwise-fp64-mixed",
                          i18n("Pairwise FP64, mixed masses"),
                          GravityRecipe{Pairwise, Fp64, false},
                          {}}},
            .work = [](const Recipe&, std::uint64_t size) { return std::pow(static_cast<double>(size), 2); }};
}

Headline headline(std::string title, std::string_view benchmark, std::string_view variant, std::uint64_t size,
                  double seconds) {
    const Benchmark* row = findBenchmark(benchmark);
    return {std::move(title), row, row->findVariant(variant), size, seconds};
}

} // namespace

std::optional<double> Variant::peakOn(const DeviceInfo& device) const {
    const auto found = device.peaks.find(ceiling.peak);
    if (found == device.peaks.end())
        return std::nullopt;
    return found->second * ceiling.factor;
}

const Variant* Benchmark::findVariant(std::string_view variantKey) const {
    const auto found = std::ranges::find(variants, variantKey, &Variant::key);
    return found == variants.end() ? nullptr : &*found;
}

std::string Benchmark::formatSize(std::uint64_t size) const {
    return axis == Axis::Count ? formatCount(size) : formatBytes(static_cast<double>(size));
}

const std::vector<Benchmark>& catalogue() {
    static const std::vector<Benchmark> rows{memory(), transfer(), matmul(), nbody()};
    return rows;
}

const Benchmark* findBenchmark(std::string_view key) {
    const auto found = std::ranges::find(catalogue(), key, &Benchmark::key);
    return found == catalogue().end() ? nullptr : &*found;
}

const std::vector<Headline>& headlines() {
    static const std::vector<Headline> rows{
        headline(i18n("Memory bandwidth"), "memory", "copy", 4 * gib, 0.01),
        headline(i18n("Upload to GPU"), "transfer", "upload-pinned", 256 * mib, 0.1),
        // Before the matrix products, after which a power limit holds the clock down for a moment.
        headline(i18n("N-body"), "nbody", "pairwise", 256 * kib, 0.1),
        headline(i18n("Matrix multiply, FP32"), "matmul", "library-fp32", 4096, 0.1),
        headline(i18n("Matrix multiply, BF16"), "matmul", "library-bf16", 4096, 0.1),
        headline(i18n("Matrix multiply, FP64"), "matmul", "library-fp64", 4096, 0.1)};
    return rows;
}

const Variant* variantOf(const Point& point) {
    const Benchmark* benchmark = findBenchmark(point.benchmark);
    return benchmark ? benchmark->findVariant(point.variant) : nullptr;
}

std::optional<double> shareOfPeak(const Result& result, const DeviceInfo& device) {
    const Variant* variant = variantOf(result.point);
    const std::optional<double> peak = variant ? variant->peakOn(device) : std::nullopt;
    return peak && result.measurement ? std::optional(result.measurement->value / *peak) : std::nullopt;
}

std::string describe(const Point& point) {
    const Variant* variant = variantOf(point);
    if (!variant)
        return fmt::format("{} {}, {}", point.benchmark, point.variant, point.size);
    return fmt::format("{}, {}", variant->title, findBenchmark(point.benchmark)->formatSize(point.size));
}

} // namespace wg
