# wary.wasm: the core and the file library with every public function exported. Use ./build.
cmake_minimum_required(VERSION 3.21)
project(wary_js LANGUAGES C)

set(WARY_FILE_STDIO OFF CACHE BOOL "")
add_subdirectory(../.. wary)

add_executable(wary_js callbacks.c $<TARGET_OBJECTS:wary_objects> $<TARGET_OBJECTS:wary_file_objects>)
wary_compile_options(wary_js)
target_include_directories(wary_js PRIVATE ../../include)
set_target_properties(wary_js PROPERTIES OUTPUT_NAME wary)
# Under 2 GiB, no pointer is negative in JavaScript.
target_link_options(wary_js PRIVATE -mexec-model=reactor
  LINKER:--export-dynamic,--export=malloc,--export=free,--strip-all,--max-memory=2147418112)
