add_library(wg_health STATIC peaks.cpp verdict.cpp)
target_link_libraries(wg_health PUBLIC wg_model)
