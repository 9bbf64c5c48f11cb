cmake_minimum_required(VERSION 3.25)
project(faden VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Write, play and prove text adventures, gamebooks and mazes")

option(FADEN_PROGRAM "Build the program, and not only the library" ${PROJECT_IS_TOP_LEVEL})
option(FADEN_TESTS "Build the tests" OFF)
option(FADEN_BENCH "Build the benchmarks" OFF)
option(FADEN_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(FADEN_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/Modules.cmake)
find_package(PkgConfig REQUIRED)

# Each folder's CMakeLists.txt names the folders and libraries that it may use.
set(faden_library_folders base check compile engine games grid host import load scott shell story words world)
if(FADEN_PROGRAM)
  faden_add_folders(src)
else()
  foreach(folder IN LISTS faden_library_folders)
    add_subdirectory(src/${folder})
  endforeach()
endif()

include(cmake/Library.cmake)
if(FADEN_PROGRAM)
  include(cmake/Install.cmake)
  include(cmake/Package.cmake)
endif()

if(FADEN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(FADEN_BENCH)
  add_subdirectory(bench)
endif()
