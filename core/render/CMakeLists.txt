pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(fonts REQUIRED IMPORTED_TARGET fontconfig freetype2)
find_package(glm REQUIRED)
find_package(PNG REQUIRED)

add_library(wg_render STATIC
    camera.cpp film.cpp fonts.cpp gl_objects.cpp gl_wave.cpp marks.cpp race_words.cpp recorder.cpp row_feed.cpp
    screenshot.cpp star_renderer.cpp text_painter.cpp viewport.cpp)
target_link_libraries(wg_render PUBLIC wg_play wg_wave PkgConfig::epoxy PRIVATE glm::glm PkgConfig::fonts PNG::PNG)
file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/shaders/*)
embed_text(wg_render ${shaders})
