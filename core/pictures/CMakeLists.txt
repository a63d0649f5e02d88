find_package(ZLIB REQUIRED)

add_library(wg_pictures STATIC digits.cpp idx.cpp)
target_link_libraries(wg_pictures PUBLIC wg_model PRIVATE ZLIB::ZLIB OpenMP::OpenMP_CXX)
set_source_files_properties(digits.cpp PROPERTIES COMPILE_OPTIONS -fno-math-errno)
