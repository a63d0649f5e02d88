add_library(wg_kernels_cuda STATIC
    gate.cu leapfrog.cu matmul_naive.cu matmul_tiled.cu nbody_classic.cu nbody_pairwise.cu stream.cu)
target_link_libraries(wg_kernels_cuda PUBLIC CUDA::cudart_static)
target_compile_options(wg_kernels_cuda PRIVATE -Xcompiler=-Wall,-Wextra)
