#include "core/engine/inputs.h"
#include "core/engine/problem.h"
#include "core/model/i18n.h"

#include <cmath>

namespace wg {
namespace {

/// How far an entry may be from the reference, as a share of the size of its terms.
double tolerance(Precision precision, std::uint64_t k) {
    const double accumulation = 4 * std::sqrt(static_cast<double>(k) + 4);
    switch (precision) {
    case Precision::Fp64:
        return 0x1p-53 * accumulation;
    case Precision::Fp32:
        return 0x1p-24 * accumulation;
    case Precision::Tf32:
    case Precision::Fp16:
        return 4e-3;
    case Precision::Bf16:
        break;
    }
    return 8e-3;
}

/// A row of a or a column of b, as stored and as it was before rounding.
struct Line {
    std::vector<double> stored, exact;
};

Line lineOf(const RandomInput& input, std::uint64_t first, std::uint64_t stride, std::uint64_t length) {
    Line line{std::vector<double>(length), std::vector<double>(length)};
    for (std::uint64_t at = 0; at < length; ++at) {
        line.stored[at] = input.stored(first + (at * stride));
        line.exact[at] = input.exact(first + (at * stride));
    }
    return line;
}

Check checkProduct(const MatmulTask& task, const RandomInput& a, const RandomInput& b) {
    const Precision precision = task.recipe.precision;
    const std::uint64_t width = formatOf(precision).bytes;
    const std::uint64_t lines = task.m * task.n * task.k <= 32 * mib ? UINT64_MAX : 24;
    const std::vector<std::uint64_t> columns = sampleIndices(task.n, lines);
    std::vector<Line> right;
    right.reserve(columns.size());
    for (const std::uint64_t column : columns)
        right.push_back(task.transposedB ? lineOf(b, column * task.b.pitch, 1, task.k)
                                         : lineOf(b, column, task.b.pitch, task.k));

    double squaredError = 0;
    double squaredExact = 0;
    for (const std::uint64_t row : sampleIndices(task.m, lines)) {
        const Line left = lineOf(a, row * task.a.pitch, 1, task.k);
        const auto output = task.c.region.read<std::byte>(row * task.c.pitch * width, task.n * width);
        for (std::size_t at = 0; at < columns.size(); ++at) {
            double expected = 0;
            double squaredTerms = 0;
            double exact = 0;
            for (std::uint64_t inner = 0; inner < task.k; ++inner) {
                const double term = left.stored[inner] * right[at].stored[inner];
                expected += term;
                squaredTerms += term * term;
                exact += left.exact[inner] * right[at].exact[inner];
            }
            const double value = loadNumber(&output[columns[at] * width], precision);
            const double allowed = tolerance(precision, task.k) * (std::sqrt(squaredTerms) + std::abs(expected));
            if (!(std::abs(value - expected) <= allowed))
                return {i18n("Row {}, column {} is {:.7g} and should be {:.7g}.", row, columns[at], value, expected)};
            squaredError += (value - exact) * (value - exact);
            squaredExact += exact * exact;
        }
    }
    return {.error = std::sqrt(squaredError / squaredExact)};
}

} // namespace

Problem pose(const MatmulRecipe& recipe, std::uint64_t size, Workspace& workspace) {
    const NumberFormat& format = formatOf(recipe.precision);
    const bool tensor = recipe.precision != Precision::Fp64 && recipe.precision != Precision::Fp32;
    MatmulTask task{recipe, size, size, size, tensor};

    std::vector<Workspace::Need> needs;
    const auto layOut = [&](Matrix& matrix, std::uint64_t rows, std::uint64_t columns) {
        const std::uint64_t step = 128 / format.bytes;
        matrix.pitch = (columns + step - 1) / step * step;
        needs.push_back({static_cast<double>(rows) * static_cast<double>(matrix.pitch * format.bytes)});
    };
    layOut(task.a, task.m, task.k);
    layOut(task.b, task.transposedB ? task.n : task.k, task.transposedB ? task.k : task.n);
    layOut(task.c, task.m, task.n);
    const std::vector<Region> regions = workspace.allocate(needs);

    const RandomInput a(0, recipe.precision);
    const RandomInput b(1, recipe.precision);
    a.fill(task.a.region = regions[0]);
    b.fill(task.b.region = regions[1]);
    task.c.region = regions[2];
    return {.task = task,
            .reset = [=] { task.c.region.poison(); },
            .check = [=] { return checkProduct(task, a, b); },
            .parameters = {{"m", task.m}, {"n", task.n}, {"k", task.k}, {"accumulator", format.accumulator}}};
}

} // namespace wg
