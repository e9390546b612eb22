# The core, from its lowest layer up. A folder includes only those before it.
set(sources)
foreach(layer base profile space ground actor mind sense select squad search place step api snapshot replay explain check)
  file(GLOB layer_sources CONFIGURE_DEPENDS ${layer}/*.c)
  list(APPEND sources ${layer_sources})
endforeach()

wary_library(wary SOURCES ${sources} LINK $<$<BOOL:${UNIX}>:m>)

add_subdirectory(threads)
add_subdirectory(file)
