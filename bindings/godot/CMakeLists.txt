# The GDExtension: one library with wary and libyaml linked in. `package` configures it; by hand, give it
#   GODOT_INTERFACE_DIR       where `godot --headless --dump-gdextension-interface` wrote its header
#   WARY_LIBYAML_SOURCE_DIR   libyaml's source
cmake_minimum_required(VERSION 3.21)
project(wary_godot LANGUAGES C)

set(GODOT_INTERFACE_DIR "" CACHE PATH "The folder that holds gdextension_interface.h")
if(NOT EXISTS ${GODOT_INTERFACE_DIR}/gdextension_interface.h)
  message(FATAL_ERROR "GODOT_INTERFACE_DIR must hold gdextension_interface.h")
endif()

add_subdirectory(../.. wary EXCLUDE_FROM_ALL)

file(GLOB sources CONFIGURE_DEPENDS src/*.c)
add_library(wary_godot MODULE ${sources})
wary_compile_options(wary_godot)
set_target_properties(wary_godot PROPERTIES C_VISIBILITY_PRESET hidden PREFIX "" EXPORT_COMPILE_COMMANDS ON)
target_include_directories(wary_godot SYSTEM PRIVATE ${GODOT_INTERFACE_DIR})
target_link_libraries(wary_godot PRIVATE wary::wary_file wary::wary_threads)

if(MINGW)
  target_link_options(wary_godot PRIVATE -static -s)
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # Only the entry point is exported, so that another extension's wary or libyaml cannot be mixed up with these.
  target_link_options(wary_godot PRIVATE -s LINKER:--exclude-libs,ALL LINKER:--no-undefined)
endif()
