#pragma once

#include "core/engine/tasks.h"
#include "kernels/bodies.h"
#include "kernels/product.h"

namespace wg {

// Tasks as kernels take them, for backends whose buffers have addresses.

template <class T>
Product<T> productOf(const MatmulTask& task) {
    return {task.a.region.as<T>(), task.b.region.as<T>(), task.c.region.as<T>(), task.m, task.n, task.k,
            task.a.pitch,          task.b.pitch,          task.c.pitch};
}

template <class T>
Bodies<T> bodiesOf(const BodyArray& array) {
    return {array.positions.as<Quad<T>>(), array.count, static_cast<T>(array.softening * array.softening)};
}

/// Calls `use` with a float or a double, to name the type.
auto withReal(Precision precision, const auto& use) {
    return precision == Precision::Fp64 ? use(double{}) : use(float{});
}

} // namespace wg
