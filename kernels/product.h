#pragma once

#include <cstdint>

namespace wg {

/// c[m × n] = a[m × k] · b[k × n], row-major. Pitches count elements, and every row starts on a 128-byte boundary.
template <class T>
struct Product {
    const T* a;
    const T* b;
    T* c;
    std::uint64_t m, n, k;
    std::uint64_t pitchA, pitchB, pitchC;
};

} // namespace wg
