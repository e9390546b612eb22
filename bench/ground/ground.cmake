# wary_ground_trials(TARGET) gives a program the floor plans and the measures of accuracy, with Detour if it is there.
include(CheckLanguage)
check_language(CXX)
find_library(RECAST_LIBRARY Recast)
find_library(DETOUR_LIBRARY Detour)
find_path(RECAST_INCLUDE Recast.h PATH_SUFFIXES recastnavigation)
if(CMAKE_CXX_COMPILER AND RECAST_LIBRARY AND DETOUR_LIBRARY AND RECAST_INCLUDE)
  enable_language(CXX)
endif()

function(wary_ground_trials target)
  set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  target_sources(${target} PRIVATE ${folder}/plan.c ${folder}/accuracy.c)
  if(CMAKE_CXX_COMPILER AND RECAST_LIBRARY AND DETOUR_LIBRARY AND RECAST_INCLUDE)
    add_library(${target}_detour OBJECT ${folder}/detour.cpp)
    target_compile_features(${target}_detour PRIVATE cxx_std_14)
    target_include_directories(${target}_detour SYSTEM PRIVATE ${RECAST_INCLUDE})
    target_compile_definitions(${target} PRIVATE BENCH_HAS_DETOUR)
    # The C compiler links, since it is the one that knows of any sanitizer.
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE C)
    target_link_libraries(${target} PRIVATE ${target}_detour ${RECAST_LIBRARY} ${DETOUR_LIBRARY}
      ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  endif()
endfunction()
