# All three libraries as one shared library, so that .NET and Unity have a single file to find on each platform.
# It cannot be called "wary": on Windows that would be the same file as the managed Wary.dll.
cmake_minimum_required(VERSION 3.21)
project(wary_native LANGUAGES C)

add_subdirectory(../../.. wary EXCLUDE_FROM_ALL)
if(NOT TARGET wary_file)
  message(FATAL_ERROR "The C# binding needs libyaml: set WARY_LIBYAML_SOURCE_DIR to its source")
endif()

# iOS and the web link their native code into the program.
if(IOS OR EMSCRIPTEN)
  add_library(wary_native STATIC)
else()
  add_library(wary_native SHARED)
endif()
foreach(part wary_objects wary_file_objects wary_threads_objects)
  target_compile_definitions(${part} PRIVATE WARY_BUILDING_SHARED)
  target_link_libraries(wary_native PRIVATE ${part})
endforeach()
# .NET for the web finds a static library's functions by its bare file name.
if(WIN32 OR EMSCRIPTEN)
  set_target_properties(wary_native PROPERTIES PREFIX "")
endif()
if(UNIX AND NOT APPLE OR MINGW)
  target_link_options(wary_native PRIVATE -s)
endif()
install(FILES $<TARGET_FILE:wary_native> DESTINATION .)
