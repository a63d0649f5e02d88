// Naive: the definition, with the entries shared among threads. It walks down the columns of b, and cache misses set
// the speed.
// Tiled: a thread takes a tile of c and copies tiles of b to where they stay in its first cache. It works a vector at
// a time, but every multiply-add still needs a load, and that sets the speed.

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
using Tile = std::array<std::array<float, side>, side>;

void multiplyTile(const Product<float>& p, std::uint64_t top, std::uint64_t left) {
    const hn::CappedTag<float, side / 4> d;
    const std::uint64_t lanes = hn::Lanes(d);
    const std::uint64_t rows = std::min(side, p.m - top);
    const std::uint64_t columns = std::min(side, p.n - left);
    HWY_ALIGN Tile b{};
    HWY_ALIGN Tile c{};
    for (std::uint64_t first = 0; first < p.k; first += side) {
        const std::uint64_t depth = std::min(side, p.k - first);
        for (std::uint64_t inner = 0; inner < depth; ++inner)
            std::copy_n(p.b + ((first + inner) * p.pitchB) + left, columns, b[inner].begin());
        for (std::uint64_t row = 0; row < rows; ++row) {
            const float* a = p.a + ((top + row) * p.pitchA) + first;
            for (std::uint64_t column = 0; column < columns; column += 4 * lanes) {
                float* out = &c[row][column];
                auto c0 = hn::Load(d, out);
                auto c1 = hn::Load(d, out + lanes);
                auto c2 = hn::Load(d, out + (2 * lanes));
                auto c3 = hn::Load(d, out + (3 * lanes));
                for (std::uint64_t inner = 0; inner < depth; ++inner) {
                    const auto factor = hn::Set(d, a[inner]);
                    const float* in = &b[inner][column];
                    c0 = hn::MulAdd(factor, hn::Load(d, in), c0);
                    c1 = hn::MulAdd(factor, hn::Load(d, in + lanes), c1);
                    c2 = hn::MulAdd(factor, hn::Load(d, in + (2 * lanes)), c2);
                    c3 = hn::MulAdd(factor, hn::Load(d, in + (3 * lanes)), c3);
                }
                hn::Store(c0, d, out);
                hn::Store(c1, d, out + lanes);
                hn::Store(c2, d, out + (2 * lanes));
                hn::Store(c3, d, out + (3 * lanes));
            }
        }
    }
    for (std::uint64_t row = 0; row < rows; ++row)
        std::copy_n(c[row].begin(), columns, p.c + ((top + row) * p.pitchC) + left);
}

} // namespace wg::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wg::cpu {

HWY_EXPORT(multiplyTile);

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
    using HWY_NAMESPACE::side;
#pragma omp parallel for collapse(2) schedule(dynamic)
    for (std::uint64_t top = 0; top < product.m; top += side)
        for (std::uint64_t left = 0; left < product.n; left += side)
            HWY_DYNAMIC_DISPATCH(multiplyTile)(product, top, left);
}

} // namespace wg::cpu
#endif
