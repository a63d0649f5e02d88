// Naive: the definition, with the entries shared among threads. It walks down the columns of b, and cache misses set
// the speed.
// Tiled: a thread takes a tile of c and copies tiles of b to where they stay in its first cache. It works a vector at
// a time, but every multiply-add still needs a load, and that sets the speed.
// Register: the same, several rows at a time, so that each vector of b is loaded once for all of them.

#include "kernels/cpu/matmul.h"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/matmul.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wg::cpu::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr std::uint64_t side = 64;
/// A tile of c is this tall, which spreads the cost of copying b.
constexpr std::uint64_t height = 192;
using Row = std::array<float, side>;

/// Adds `depth` steps to a patch of c that is held in registers meanwhile.
template <int Rows, int Vectors>
HWY_INLINE void addPatch(const std::array<const float*, Rows>& a, const Row* b, Row* c, std::uint64_t column,
                         std::uint64_t depth) {
    const hn::CappedTag<float, side / 4> d;
    const std::uint64_t lanes = hn::Lanes(d);
    hn::Vec<decltype(d)> sums[Rows][Vectors];
#pragma GCC unroll 32
    for (int at = 0; at < Rows * Vectors; ++at)
        sums[at / Vectors][at % Vectors] = hn::Load(d, &c[at / Vectors][column + (at % Vectors * lanes)]);
    for (std::uint64_t inner = 0; inner < depth; ++inner) {
#pragma GCC unroll 32
        for (int at = 0; at < Rows * Vectors; ++at) {
            auto& sum = sums[at / Vectors][at % Vectors];
            sum = hn::MulAdd(hn::Set(d, a[at / Vectors][inner]),
                             hn::Load(d, &b[inner][column + (at % Vectors * lanes)]), sum);
        }
    }
#pragma GCC unroll 32
    for (int at = 0; at < Rows * Vectors; ++at)
        hn::Store(sums[at / Vectors][at % Vectors], d, &c[at / Vectors][column + (at % Vectors * lanes)]);
}

template <int Rows, int Vectors>
void multiplyTile(const Product<float>& p, std::uint64_t top, std::uint64_t left) {
    const std::uint64_t width = Vectors * hn::Lanes(hn::CappedTag<float, side / 4>());
    const std::uint64_t rows = std::min(height, p.m - top);
    const std::uint64_t columns = std::min(side, p.n - left);
    HWY_ALIGN std::array<Row, side> b{};
    HWY_ALIGN std::array<Row, height> c{};
    for (std::uint64_t first = 0; first < p.k; first += side) {
        const std::uint64_t depth = std::min(side, p.k - first);
        for (std::uint64_t inner = 0; inner < depth; ++inner)
            std::copy_n(p.b + ((first + inner) * p.pitchB) + left, columns, b[inner].begin());
        for (std::uint64_t row = 0; row < rows; row += Rows) {
            // Rows past the edge repeat the last one; what comes of them is never stored.
            std::array<const float*, Rows> a{};
            for (int at = 0; at < Rows; ++at)
                a[at] = p.a + (std::min(top + row + at, p.m - 1) * p.pitchA) + first;
            for (std::uint64_t column = 0; column < columns; column += width)
                addPatch<Rows, Vectors>(a, b.data(), &c[row], column, depth);
        }
    }
    for (std::uint64_t row = 0; row < rows; ++row)
        std::copy_n(c[row].begin(), columns, p.c + ((top + row) * p.pitchC) + left);
}

constexpr auto& multiplyByRows = multiplyTile<1, 4>;
// AVX-512 has 32 vector registers, and the others are sure of only 16.
constexpr auto &multiplyByPatches = multiplyTile < 6, HWY_TARGET <= HWY_AVX3 ? 4 : 2 > ;

} // namespace wg::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wg::cpu {

namespace {

HWY_EXPORT(multiplyByRows);
HWY_EXPORT(multiplyByPatches);

void forEachTile(const Product<float>& product, const auto& multiply) {
#pragma omp parallel for collapse(2) schedule(dynamic)
    for (std::uint64_t top = 0; top < product.m; top += HWY_NAMESPACE::height)
        for (std::uint64_t left = 0; left < product.n; left += HWY_NAMESPACE::side)
            multiply(product, top, left);
}

} // namespace

void naiveMatmul(const Product<float>& product) {
#pragma omp parallel for collapse(2)
    for (std::uint64_t row = 0; row < product.m; ++row) {
        for (std::uint64_t column = 0; column < product.n; ++column) {
            float sum = 0;
            for (std::uint64_t inner = 0; inner < product.k; ++inner)
                sum += product.a[(row * product.pitchA) + inner] * product.b[(inner * product.pitchB) + column];
            product.c[(row * product.pitchC) + column] = sum;
        }
    }
}

void tiledMatmul(const Product<float>& product) {
    forEachTile(product, HWY_DYNAMIC_DISPATCH(multiplyByRows));
}

void registerMatmul(const Product<float>& product) {
    forEachTile(product, HWY_DYNAMIC_DISPATCH(multiplyByPatches));
}

} // namespace wg::cpu
#endif
