# For CMAKE_PROJECT_wary_INCLUDE: takes the command's libraries from their CMake packages. Those name what a static
# assimp needs in its turn, C++'s library among them.
enable_language(CXX)
find_package(assimp CONFIG REQUIRED)
find_package(json-c CONFIG REQUIRED)
set(WARY_ASSIMP_LIBRARY assimp::assimp)
set(WARY_JSON_C_LIBRARY json-c::json-c)
