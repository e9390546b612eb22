# How every wary target is compiled, and how a library is declared.

function(wary_compile_options target)
  set_target_properties(${target} PROPERTIES C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /fp:precise $<$<BOOL:${WARY_WERROR}>:/WX>)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  else()
    # A fused multiply-add rounds differently, and only some processors have one.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla -Wstrict-prototypes -Wmissing-prototypes
      $<$<BOOL:${WARY_WERROR}>:-Werror>)
  endif()
  if(NOT MSVC AND CMAKE_C_COMPILER_ID MATCHES Clang AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 15)
    # Enums are C's constants, and newer Clangs warn wherever one meets a double.
    target_compile_options(${target} PRIVATE -Wno-enum-float-conversion)
  endif()
  if(MINGW)
    # Its isnan() and isfinite() narrow a double in a branch that is never taken.
    target_compile_options(${target} PRIVATE -Wno-float-conversion)
  endif()
endfunction()

# wary_library(NAME SOURCES ... [USES wary libraries] [LINK others]) makes the static wary::NAME and, if asked for,
# the shared wary::NAME_shared. Both come from the objects in NAME_objects, which is where build options go.
function(wary_library name)
  cmake_parse_arguments(arg "" "" "SOURCES;USES;LINK" ${ARGN})
  add_library(${name}_objects OBJECT ${arg_SOURCES})
  wary_compile_options(${name}_objects)
  set_target_properties(${name}_objects PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
  target_include_directories(${name}_objects PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name}_objects PRIVATE ${arg_LINK})

  add_library(${name} STATIC $<TARGET_OBJECTS:${name}_objects>)
  target_link_libraries(${name} PUBLIC ${arg_USES})
  set(targets ${name})
  if(WARY_BUILD_SHARED)
    target_compile_definitions(${name}_objects PRIVATE WARY_BUILDING_SHARED)
    add_library(${name}_shared SHARED $<TARGET_OBJECTS:${name}_objects>)
    set_target_properties(${name}_shared PROPERTIES
      OUTPUT_NAME ${name} VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
    if(MSVC)
      set_target_properties(${name}_shared PROPERTIES ARCHIVE_OUTPUT_NAME ${name}_shared)
    endif()
    list(TRANSFORM arg_USES APPEND _shared)
    target_link_libraries(${name}_shared PUBLIC ${arg_USES})
    list(APPEND targets ${name}_shared)
  endif()

  foreach(target IN LISTS targets)
    add_library(wary::${target} ALIAS ${target})
    target_link_libraries(${target} PRIVATE ${arg_LINK})
    target_include_directories(${target} PUBLIC
      $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  endforeach()
  set_property(GLOBAL APPEND PROPERTY WARY_LIBRARIES ${targets})
endfunction()
