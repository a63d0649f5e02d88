#pragma once

// A step of training is three kinds of operation. Their matrices are row-major FP32, with rows and columns padded with
// zeros to whole tiles. Kernels may read the padding, and never write it.

#include "kernels/product.h"
#include "kernels/shared.h"

#include <cmath>

namespace wg::learn {

constexpr std::uint64_t tile = 32;

// Adam's usual constants.
constexpr float rate = 1e-3F;
constexpr float meanDecay = 0.9F;
constexpr float squareDecay = 0.999F;
constexpr float epsilon = 1e-8F;
/// Less than this counts as zero. Where a gradient stays zero the averages would decay into subnormal numbers, on
/// which a processor is a hundred times slower.
constexpr float negligible = 1e-30F;
/// The same for the slope of the loss, whose products with others are squared.
constexpr float leastSlope = 1e-12F;

/// It lives on the device, so that one recorded step can be replayed unchanged.
struct Clock {
    std::uint32_t step;
    std::uint32_t steps; ///< The rate falls evenly to zero over these.
    float stepSize, floor;
};

/// Counts a step, and folds Adam's bias corrections into its size.
WG_SHARED void advance(Clock& clock) {
    const float left = fmaxf(0, 1 - (static_cast<float>(clock.step) / static_cast<float>(clock.steps)));
    const auto step = static_cast<float>(++clock.step);
    const float correction = sqrtf(-expm1f(step * log1pf(squareDecay - 1)));
    clock.stepSize = rate * left * correction / -expm1f(step * log1pf(meanDecay - 1));
    clock.floor = epsilon * correction;
}

/// Row r of `out` becomes picture (step × batch + r) mod pictures, scaled to 0 to 1. `picked` notes which that was.
struct Gather {
    const std::uint8_t* pixels;
    const Clock* clock;
    std::uint32_t* picked;
    float* out;
    std::uint64_t pictures, batch, width, pitch;

    WG_SHARED std::uint64_t pictureOf(std::uint64_t row) const { return ((clock->step * batch) + row) % pictures; }
};

enum class Stage {
    Hidden,   ///< c = max(a · b, 0)
    Output,   ///< c = a · b
    Backward, ///< c = a · bᵀ where `gate` is above 0, and 0 elsewhere
    Update,   ///< c takes a step of Adam along the gradient aᵀ · b
};

/// m, n and k are those of the product, after any transposing. `gate`, `mean` and `square` are laid out as c is.
struct Layer {
    Stage stage;
    Product<float> product;
    const float* gate;
    float *mean, *square;
    const Clock* clock;
};

WG_SHARED void adam(float gradient, const Clock& clock, float& weight, float& mean, float& square) {
    mean = (meanDecay * mean) + ((1 - meanDecay) * gradient);
    square = (squareDecay * square) + ((1 - squareDecay) * gradient * gradient);
    mean = fabsf(mean) < negligible ? 0 : mean;
    square = square < negligible ? 0 : square;
    weight -= clock.stepSize * mean / (sqrtf(square) + clock.floor);
}

struct Outcome {
    float loss;
    std::uint32_t guess;
};

/// Softmax and cross-entropy. `slopes` becomes the gradient of the batch's mean loss, each picture's outcome is
/// noted, and the clock advances.
struct Score {
    const float* logits;
    const std::uint8_t* labels;
    const std::uint32_t* picked;
    float* slopes;
    Outcome* outcomes;
    Clock* clock;
    std::uint64_t batch, classes, pitch;
};

WG_SHARED void scoreRow(const Score& score, std::uint64_t row) {
    const float* const logits = score.logits + (row * score.pitch);
    const std::uint32_t picture = score.picked[row];
    const std::uint32_t label = score.labels[picture];
    std::uint32_t guess = 0;
    float top = logits[0];
    for (std::uint32_t at = 1; at < score.classes; ++at) {
        guess = logits[at] > top ? at : guess;
        top = fmaxf(top, logits[at]);
    }
    float total = 0;
    for (std::uint32_t at = 0; at < score.classes; ++at)
        total += expf(logits[at] - top);
    for (std::uint32_t at = 0; at < score.classes; ++at) {
        const float slope =
            ((expf(logits[at] - top) / total) - (at == label ? 1.0F : 0.0F)) / static_cast<float>(score.batch);
        score.slopes[(row * score.pitch) + at] = fabsf(slope) < leastSlope ? 0 : slope;
    }
    score.outcomes[picture] = {logf(total) + top - logits[label], guess};
}

} // namespace wg::learn
