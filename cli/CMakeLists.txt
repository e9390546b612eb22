# The wary command. Its target is wary_cli, since wary is the library.
find_path(WARY_ASSIMP_INCLUDE_DIR assimp/cimport.h)
find_library(WARY_ASSIMP_LIBRARY assimp)
find_path(WARY_JSON_C_INCLUDE_DIR json-c/json.h)
find_library(WARY_JSON_C_LIBRARY json-c)
if(NOT TARGET wary_file OR NOT TARGET wary_threads OR NOT WARY_ASSIMP_INCLUDE_DIR OR NOT WARY_ASSIMP_LIBRARY
    OR NOT WARY_JSON_C_INCLUDE_DIR OR NOT WARY_JSON_C_LIBRARY)
  message(WARNING "The wary command is not built: it needs libyaml, assimp and json-c "
    "(libyaml-dev, libassimp-dev and libjson-c-dev on Debian)")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c mesh/*.c)
add_executable(wary_cli ${sources})
wary_compile_options(wary_cli)
set_target_properties(wary_cli PROPERTIES OUTPUT_NAME wary)
target_compile_definitions(wary_cli PRIVATE _XOPEN_SOURCE=700)
target_include_directories(wary_cli PRIVATE .)
target_include_directories(wary_cli SYSTEM PRIVATE ${WARY_ASSIMP_INCLUDE_DIR} ${WARY_JSON_C_INCLUDE_DIR})
target_link_libraries(wary_cli PRIVATE wary_file wary_threads ${WARY_ASSIMP_LIBRARY} ${WARY_JSON_C_LIBRARY}
  $<$<BOOL:${UNIX}>:m>)
