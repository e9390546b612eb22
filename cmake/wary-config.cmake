# find_package(wary) gives wary::wary and, where they were built, wary::wary_file and wary::wary_threads. Those are
# static; each has a twin that ends in _shared.

# Only programs that link the static wary::wary_file need libyaml, so its absence is no error here.
if(NOT TARGET wary::libyaml)
  find_library(WARY_LIBYAML_LIBRARY yaml)
  add_library(wary::libyaml INTERFACE IMPORTED)
  target_link_libraries(wary::libyaml INTERFACE $<IF:$<BOOL:${WARY_LIBYAML_LIBRARY}>,${WARY_LIBYAML_LIBRARY},yaml>)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/wary-targets.cmake)
