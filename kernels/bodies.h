#pragma once

#include "kernels/shared.h"

#include <cmath>
#include <cstdint>

namespace wg {

/// A position and a mass, or a velocity and nothing.
template <class T>
struct alignas(4 * sizeof(T)) Quad {
    T x, y, z, w;
};

template <class T>
struct Bodies {
    Quad<T>* positions;
    std::uint64_t count;
    T softeningSquared;
};

/// A leapfrog step of one body: the velocity changes first, and the position with the new velocity.
template <class T>
WG_SHARED void kickAndDrift(Quad<T>& x, Quad<T>& v, T ax, T ay, T az, T timeStep) {
    v = {v.x + (ax * timeStep), v.y + (ay * timeStep), v.z + (az * timeStep), v.w};
    x = {x.x + (v.x * timeStep), x.y + (v.y * timeStep), x.z + (v.z * timeStep), x.w};
}

/// Of a normal number: rsqrtf() would spend three more instructions on subnormal ones.
template <class T>
WG_SHARED T inverseRoot(T squared) {
#ifdef __CUDA_ARCH__
    if constexpr (sizeof(T) == 4) {
        T root;
        asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(root) : "f"(squared));
        return root;
    } else {
        return rsqrt(squared);
    }
#else
    return 1 / std::sqrt(squared);
#endif
}

} // namespace wg
