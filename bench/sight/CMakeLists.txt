pkg_check_modules(tcod REQUIRED IMPORTED_TARGET libtcod)
add_executable(sight_bench sight_bench.cpp)
target_include_directories(sight_bench PRIVATE ..)
target_link_libraries(sight_bench PRIVATE faden_grid benchmark::benchmark PkgConfig::tcod)
