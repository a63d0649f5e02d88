pkg_check_modules(openblas REQUIRED IMPORTED_TARGET openblas)

add_library(wg_backend_cpu STATIC cpu_backend.cpp cpu_device.cpp openblas.cpp)
target_link_libraries(wg_backend_cpu PUBLIC wg_engine PRIVATE wg_kernels_cpu PkgConfig::openblas)
