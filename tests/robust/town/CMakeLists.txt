# The scene that the robustness tests, the fuzzers and the goldens share. It needs the core alone.
add_library(town STATIC callbacks.c drafts.c host.c life.c tape.c town.c)
wary_compile_options(town)
target_include_directories(town PUBLIC ${PROJECT_SOURCE_DIR}/tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(town PUBLIC wary)
