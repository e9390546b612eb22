# WebAssembly with SIMD, on WASI's C library. Debian: clang lld llvm wasi-libc libclang-rt-dev-wasm32.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_C_FLAGS_INIT -msimd128)
set(CMAKE_EXECUTABLE_SUFFIX_C .wasm)

# The stack comes first, so that an overflow traps rather than running into the data.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,--stack-first,-z,stack-size=1048576")

set(WARY_BUILD_SHARED OFF CACHE BOOL "")
include(${CMAKE_CURRENT_LIST_DIR}/cross.cmake)
