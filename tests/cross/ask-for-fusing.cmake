# For scripts/build: compiles the libraries as a careless host's build might, with FMA instructions at hand and leave
# to fuse. Only base/compiler.h then stands in the way. The test programs keep the usual flags.
function(ask_for_fusing)
  if(MINGW)
    set_target_properties(wary_objects PROPERTIES
      C_COMPILER_LAUNCHER ${PROJECT_SOURCE_DIR}/tests/cross/clang-cl/compile)
    # Clang's objects refer to this symbol of Microsoft's runtime whenever they use floating point.
    target_link_options(golden PRIVATE LINKER:--defsym,_fltused=0)
    return()
  endif()
  get_property(libraries GLOBAL PROPERTY WARY_LIBRARIES)
  foreach(library IN LISTS libraries)
    set_target_properties(${library}_objects PROPERTIES C_EXTENSIONS ON)
    target_compile_options(${library}_objects PRIVATE -mavx2 -mfma -ffp-contract=${WARY_CONTRACT})
  endforeach()
endfunction()

cmake_language(DEFER CALL ask_for_fusing)
