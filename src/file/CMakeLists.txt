# The file library, made of this folder and ../scenario. It is left out, without an error, where there is no libyaml.
set(WARY_LIBYAML_SOURCE_DIR "" CACHE PATH "libyaml's source, to compile into wary_file; for cross builds")
option(WARY_FILE_STDIO "Let wary_file read files through the C library" ON)

if(NOT WARY_LIBYAML_SOURCE_DIR)
  find_path(WARY_LIBYAML_INCLUDE_DIR yaml.h)
  find_library(WARY_LIBYAML_LIBRARY yaml)
  if(NOT WARY_LIBYAML_INCLUDE_DIR OR NOT WARY_LIBYAML_LIBRARY)
    message(STATUS "wary: no libyaml, so wary_file is not built; install it or set WARY_LIBYAML_SOURCE_DIR")
    return()
  endif()
endif()

# Each file of presets/ becomes an array of bytes, since MSVC limits the length of a string.
function(wary_embed_presets output)
  file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/presets/*.yaml)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${presets})
  set(arrays "")
  foreach(preset IN LISTS presets)
    file(READ ${preset} hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(REPLACE "0x0a," "0x0a,\n" bytes "${bytes}")
    string(APPEND arrays "(const unsigned char[]){\n${bytes}0},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} CONTENT
    "#include \"file/sources.h\"\nconst unsigned char *const wy_preset_texts[] = {\n${arrays}NULL};\n")
endfunction()

wary_embed_presets(${CMAKE_CURRENT_BINARY_DIR}/presets.c)
file(GLOB sources CONFIGURE_DEPENDS *.c ${PROJECT_SOURCE_DIR}/src/scenario/*.c)
set(libraries $<$<BOOL:${UNIX}>:m>)

if(WARY_LIBYAML_SOURCE_DIR)
  set(yaml_sources api.c parser.c reader.c scanner.c)
  list(TRANSFORM yaml_sources PREPEND ${WARY_LIBYAML_SOURCE_DIR}/src/)
  list(APPEND sources ${yaml_sources})
  set_source_files_properties(${yaml_sources} PROPERTIES
    COMPILE_OPTIONS -w
    COMPILE_DEFINITIONS
      "_DEFAULT_SOURCE;YAML_VERSION_MAJOR=0;YAML_VERSION_MINOR=2;YAML_VERSION_PATCH=5;YAML_VERSION_STRING=\"0.2.5\"")
  set(yaml_headers ${WARY_LIBYAML_SOURCE_DIR}/include)
else()
  list(APPEND libraries $<BUILD_INTERFACE:${WARY_LIBYAML_LIBRARY}> $<INSTALL_INTERFACE:wary::libyaml>)
  set(yaml_headers ${WARY_LIBYAML_INCLUDE_DIR})
endif()

wary_library(wary_file SOURCES ${sources} ${CMAKE_CURRENT_BINARY_DIR}/presets.c USES wary LINK ${libraries})
target_include_directories(wary_file_objects SYSTEM PRIVATE ${yaml_headers})
target_compile_definitions(wary_file_objects PRIVATE
  $<$<BOOL:${WARY_LIBYAML_SOURCE_DIR}>:YAML_DECLARE_STATIC> $<$<NOT:$<BOOL:${WARY_FILE_STDIO}>>:WARY_NO_STDIO>)

# The shared core hides its allocator and maths, so the shared file library has a copy of its own.
if(TARGET wary_file_shared)
  target_sources(wary_file_shared PRIVATE ../base/alloc.c ../base/maths.c)
  target_include_directories(wary_file_shared PRIVATE ${PROJECT_SOURCE_DIR}/src)
  set_target_properties(wary_file_shared PROPERTIES C_VISIBILITY_PRESET hidden)
  wary_compile_options(wary_file_shared)
endif()
