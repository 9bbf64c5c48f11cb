add_executable(play_bench play_bench.cpp)
target_include_directories(play_bench PRIVATE ..)
target_link_libraries(play_bench PRIVATE faden_load faden_shell faden_host)
