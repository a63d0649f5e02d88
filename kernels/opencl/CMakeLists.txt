add_library(wg_kernels_opencl STATIC sources.cpp)
target_link_libraries(wg_kernels_opencl PRIVATE fmt::fmt)
file(GLOB programs CONFIGURE_DEPENDS *.cl)
embed_text(wg_kernels_opencl ${programs})
