# The GDExtension: one library with wary and libyaml linked in. `build-library` configures it; by hand, give it
#   GODOT_INTERFACE_DIR       where `godot --headless --dump-gdextension-interface` wrote its header
#   WARY_LIBYAML_SOURCE_DIR   libyaml's source
cmake_minimum_required(VERSION 3.21)
project(wary_godot LANGUAGES C)

set(WARY_GODOT_FILE wary_godot${CMAKE_SHARED_LIBRARY_SUFFIX} CACHE STRING "The library's name in wary.gdextension")
set(GODOT_INTERFACE_DIR "" CACHE PATH "The folder that holds gdextension_interface.h")
if(NOT EXISTS ${GODOT_INTERFACE_DIR}/gdextension_interface.h)
  message(FATAL_ERROR "GODOT_INTERFACE_DIR must hold gdextension_interface.h")
endif()

add_subdirectory(../.. wary EXCLUDE_FROM_ALL)

file(GLOB sources CONFIGURE_DEPENDS src/*.c)
if(EMSCRIPTEN)
  # CMake would make a static library of a shared one here.
  add_executable(wary_godot ${sources})
else()
  add_library(wary_godot SHARED ${sources})
endif()
wary_compile_options(wary_godot)
# The name is given here, not by a later copy, because Android and Apple's systems read it from inside the file.
cmake_path(GET WARY_GODOT_FILE STEM LAST_ONLY stem)
cmake_path(GET WARY_GODOT_FILE EXTENSION LAST_ONLY extension)
set_target_properties(wary_godot PROPERTIES PREFIX "" OUTPUT_NAME ${stem} SUFFIX ${extension}
  C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON EXPORT_COMPILE_COMMANDS ON)
target_include_directories(wary_godot SYSTEM PRIVATE ${GODOT_INTERFACE_DIR})
target_link_libraries(wary_godot PRIVATE wary::wary_file wary::wary_threads)

install(FILES $<TARGET_FILE:wary_godot> DESTINATION .)

# Only the entry point is exported, so that another extension's wary or libyaml cannot be mixed up with these.
if(MINGW)
  target_link_options(wary_godot PRIVATE -static -s)
elseif(EMSCRIPTEN)
  # The objects are optimised already. Linking above -O1 runs wasm-opt, and conda-forge's is too old for its Emscripten.
  target_link_options(wary_godot PRIVATE -O1 -sSIDE_MODULE=2 -sEXPORTED_FUNCTIONS=_wary_godot_init -Wno-experimental)
elseif(APPLE)
  # Godot's iOS export writes a longer name into the file, which needs the padding.
  target_link_options(wary_godot PRIVATE LINKER:-exported_symbol,_wary_godot_init LINKER:-headerpad_max_install_names)
elseif(UNIX)
  target_link_options(wary_godot PRIVATE -s LINKER:--exclude-libs,ALL LINKER:--no-undefined)
endif()
