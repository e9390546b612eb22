# A game of someone else's. It is in C++ alone, as many are, and gets wary from WARY_SOURCE or else from the system.
cmake_minimum_required(VERSION 3.21)
project(game CXX)

if(WARY_SOURCE)
  include(FetchContent)
  FetchContent_Declare(wary SOURCE_DIR ${WARY_SOURCE})
  FetchContent_MakeAvailable(wary)
else()
  find_package(wary 1.0 REQUIRED)
  add_executable(game_shared game.cpp)
  target_link_libraries(game_shared PRIVATE wary::wary_file_shared wary::wary_threads_shared)
endif()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE wary::wary wary::wary_file wary::wary_threads)
