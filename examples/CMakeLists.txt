# A project of its own. It uses the installed faden, or fetches and builds the library if it is given a URL:
#   cmake -S examples -B examples/build -DCMAKE_BUILD_TYPE=Release [-DFADEN_REPOSITORY=URL]
cmake_minimum_required(VERSION 3.25)
project(faden_examples LANGUAGES CXX)

set(FADEN_REPOSITORY "" CACHE STRING "The git URL to fetch faden from; if empty, it must be installed")
if(FADEN_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(faden GIT_REPOSITORY ${FADEN_REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(faden)
else()
  find_package(faden 0.1 REQUIRED)
endif()

add_executable(player player.cpp)
target_link_libraries(player PRIVATE faden::faden)

add_executable(maze maze.cpp)
target_link_libraries(maze PRIVATE faden::faden)
