# The optional thread pool. It is left out where there are no threads, as in WebAssembly.
find_package(Threads)
if(WIN32 OR CMAKE_USE_PTHREADS_INIT)
  wary_library(wary_threads SOURCES pool.c USES wary LINK ${CMAKE_THREAD_LIBS_INIT})
endif()
