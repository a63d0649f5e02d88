add_library(wg_scenes STATIC galaxy.cpp plummer.cpp sampling.cpp scenes.cpp)
target_link_libraries(wg_scenes PUBLIC wg_model)
