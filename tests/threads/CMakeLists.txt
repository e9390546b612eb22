wary_test(threads SOURCES pool.c LINK wary_threads)
target_compile_definitions(test_threads PRIVATE _POSIX_C_SOURCE=200809L)
wary_test(threads_stepping SOURCES stepping.c LINK wary_threads)
