pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
find_package(glm REQUIRED)

add_library(wg_render STATIC camera.cpp gl_objects.cpp position_feed.cpp star_renderer.cpp)
target_link_libraries(wg_render PUBLIC wg_engine wg_scenes PRIVATE PkgConfig::epoxy glm::glm)
file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/shaders/*)
embed_text(wg_render ${shaders})
