#include "core/health/peaks.h"

#include <algorithm>
#include <array>
#include <regex>

namespace wg {
namespace {

// FP32 lanes: Common/helper_cuda.h in NVIDIA/cuda-samples 13.0. Tensor rates: NVIDIA/cudnn-frontend for 8.0, 9.0,
// 10.x and 12.0; otherwise data-sheet peaks divided by multiprocessors and clock. tests/unit/peaks_test.cpp holds
// those peaks.
constexpr auto architectures = std::to_array<Architecture>({
    {50, "Maxwell", 128, 0, 0, 0, false},          {52, "Maxwell", 128, 0, 0, 0, false},
    {53, "Maxwell", 128, 0, 0, 0, false},          {60, "Pascal", 64, 0, 0, 0, false},
    {61, "Pascal", 128, 0, 0, 0, false},           {62, "Pascal", 128, 0, 0, 0, false},
    {70, "Volta", 64, 0, 0, 1024, false},          {72, "Volta", 64, 0, 0, 0, false},
    {75, "Turing", 64, 0, 0, 1024, true},          {80, "Ampere", 64, 128, 1024, 2048, false},
    {86, "Ampere", 128, 0, 512, 1024, true},       {87, "Ampere", 128, 0, 0, 0, false},
    {89, "Ada", 128, 0, 512, 1024, true},          {90, "Hopper", 128, 256, 2048, 4096, false},
    {100, "Blackwell", 128, 0, 4096, 8192, false}, {101, "Blackwell", 128, 0, 0, 0, false},
    {103, "Blackwell", 128, 0, 4096, 8192, false}, {110, "Blackwell", 128, 0, 0, 0, false},
    {120, "Blackwell", 128, 0, 512, 1024, true},   {121, "Blackwell", 128, 0, 0, 0, false},
});

/// Cards whose tensor cores the compute capability does not describe.
struct TensorException {
    const char* namePattern;
    double clockHertz; ///< What the data sheet's rate assumes. Zero if there is no known rate.
};

constexpr auto tensorExceptions = std::to_array<TensorException>({
    // Turing chips made without them.
    {R"(GTX 16\d\d|\bMX ?[45]50\b|\bT(400|500|550|600|1000|1200|2000)\b)", 0},
    // Hopper with most of them switched off.
    {R"(\bH20\b)", 0},
    // The SXM boards report 1,980 MHz; their 989 TFLOP/s is for 1,830 (stas00/ml-engineering).
    {R"(H100 80GB HBM3$|\bH200$)", 1830e6},
});

bool matches(const std::string& name, const char* pattern) {
    return std::regex_search(name, std::regex(pattern));
}

double linkBytesPerSecond(const PcieLink& link) {
    // Gigatransfers a second on a lane, times the share that the line code leaves for data.
    static constexpr std::array lane{
        0.0, 2.5 * 8 / 10, 5.0 * 8 / 10, 8.0 * 128 / 130, 16.0 * 128 / 130, 32.0 * 128 / 130, 64.0 * 242 / 256};
    return link.generation < lane.size() ? lane.at(link.generation) * link.lanes * 1e9 / 8 : 0;
}

void addArithmetic(const CardFacts& card, const Architecture& architecture, std::map<std::string, double>& peaks) {
    const double cycles = card.multiprocessors * card.clockHertz;
    peaks["fp32"] = 2 * architecture.fp32Lanes * cycles;
    peaks["fp64"] = card.fp32PerFp64 > 0 ? peaks["fp32"] / card.fp32PerFp64 : 0;

    const auto* exception = std::ranges::find_if(
        tensorExceptions, [&](const TensorException& row) { return matches(card.name, row.namePattern); });
    double tensorCycles = exception == tensorExceptions.end() ? cycles : card.multiprocessors * exception->clockHertz;
    if (architecture.tensorFp64 == 0)
        peaks["matrix-fp64"] = peaks["fp64"];
    else if (tensorCycles > 0)
        peaks["matrix-fp64"] = architecture.tensorFp64 * cycles;
    if (architecture.halvedOnGeForce && matches(card.name, "GeForce"))
        tensorCycles /= 2;
    peaks["matrix-tf32"] = architecture.tensorTf32 * tensorCycles;
    peaks["matrix-fp16"] = architecture.tensorFp16 * tensorCycles;
    // BF16 came with TF32, and runs at the FP16 rate.
    peaks["matrix-bf16"] = architecture.tensorTf32 > 0 ? peaks["matrix-fp16"] : 0;
}

} // namespace

const Architecture* findArchitecture(int computeCapability) {
    const auto* found = std::ranges::find(architectures, computeCapability, &Architecture::computeCapability);
    return found == architectures.end() ? nullptr : found;
}

std::map<std::string, double> theoreticalPeaks(const CardFacts& card) {
    std::map<std::string, double> peaks;
    if (const Architecture* architecture = findArchitecture(card.computeCapability))
        addArithmetic(card, *architecture, peaks);
    // An integrated GPU reports a memory clock that means something else, and has no link. A MIG slice has only a
    // part of the bus.
    if (!card.integrated && !matches(card.name, R"(\bMIG\b)")) {
        peaks["memory"] = 2 * card.memoryClockHertz * card.memoryBusBits / 8;
        peaks["link"] = card.link ? linkBytesPerSecond(*card.link) : 0;
    }
    std::erase_if(peaks, [](const auto& peak) { return !(peak.second > 0); });
    return peaks;
}

} // namespace wg
