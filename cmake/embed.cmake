# embed_text(TARGET FILE...) lets the target's sources write `#include "NAME.inc"` where a string literal may stand.
function(embed_text target)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/embedded)
    foreach(path IN LISTS ARGN)
        cmake_path(GET path FILENAME name)
        file(READ ${path} text)
        file(CONFIGURE OUTPUT ${folder}/${name}.inc CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    endforeach()
    target_include_directories(${target} PRIVATE ${folder})
endfunction()

# embed_catalogue(TARGET FILE.po) lets the target's sources write `#include "FILE.inc"` for a list of
# {"sentence", "translation"} pairs.
function(embed_catalogue target path)
    find_program(MSGATTRIB msgattrib REQUIRED)
    execute_process(COMMAND ${MSGATTRIB} --translated --no-fuzzy --no-obsolete --stringtable-output ${path}
        OUTPUT_VARIABLE table ENCODING UTF-8 COMMAND_ERROR_IS_FATAL ANY)
    # The table's lines read `"sentence" = "translation";`, with C's escapes. The first is the header, with no sentence.
    string(REGEX REPLACE "\n\"\" = [^\n]*" "" table "${table}")
    string(FIND "${table}" "\n\"" first)
    string(SUBSTRING "${table}" ${first} -1 table)
    string(REGEX REPLACE "\n(\"[^\n]*\") = (\"[^\n]*\");" "\n{\\1, \\2}," table "${table}")
    cmake_path(GET path STEM name)
    file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.inc CONTENT "@table@" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
