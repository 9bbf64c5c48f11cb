pkg_check_modules(tcod REQUIRED IMPORTED_TARGET libtcod)
add_executable(path_bench path_bench.cpp)
target_include_directories(path_bench PRIVATE ..)
target_link_libraries(path_bench PRIVATE faden_import faden_host PkgConfig::tcod)
