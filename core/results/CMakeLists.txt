add_library(wg_results STATIC csv.cpp)
target_link_libraries(wg_results PUBLIC wg_model)
