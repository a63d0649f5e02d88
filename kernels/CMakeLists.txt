add_subdirectory(cpu)
if(WARPGAUGE_CUDA)
    add_subdirectory(cuda)
endif()
