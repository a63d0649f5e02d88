add_library(wg_backend_cuda STATIC
    convolver.cpp cublas_lt.cpp cuda_backend.cpp cuda_calls.cpp cuda_device.cpp cuda_gl.cpp cuda_graph.cpp
    cuda_memory.cpp cuda_peer.cpp cuda_properties.cpp cuda_vulkan.cpp cuda_workloads.cpp cudnn_calls.cpp fastest.cpp nvidia_library.cpp
    nvml_sensors.cpp)
target_link_libraries(wg_backend_cuda PUBLIC wg_engine PRIVATE wg_health wg_kernels_cuda ${CMAKE_DL_LIBS})
set_source_files_properties(nvidia_library.cpp PROPERTIES COMPILE_DEFINITIONS WARPGAUGE_TOOLKIT_LIBRARIES="${CUDAToolkit_LIBRARY_DIR}")
list(JOIN CMAKE_CUDA_ARCHITECTURES " " architectures)
set_source_files_properties(cuda_backend.cpp PROPERTIES COMPILE_DEFINITIONS WARPGAUGE_ARCHITECTURES="${architectures}")
