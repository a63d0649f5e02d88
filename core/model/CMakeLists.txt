find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

add_library(wg_model STATIC
    catalogue.cpp device_info.cpp files.cpp i18n.cpp json.cpp precision.cpp result.cpp run.cpp size.cpp units.cpp)
set_source_files_properties(run.cpp PROPERTIES COMPILE_DEFINITIONS WARPGAUGE_VERSION="${PROJECT_VERSION}")
target_link_libraries(wg_model PUBLIC fmt::fmt PRIVATE nlohmann_json::nlohmann_json)
