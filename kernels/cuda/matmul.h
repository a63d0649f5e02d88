#pragma once

#include "kernels/product.h"

#include <cuda_runtime_api.h>

namespace wg::cuda {

void launchNaiveMatmul(const Product<float>& product, cudaStream_t stream);
void launchTiledMatmul(const Product<float>& product, cudaStream_t stream);

} // namespace wg::cuda
