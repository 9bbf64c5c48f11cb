# The tests use the readers too, so all but the program is built and linted with any compiler.
add_library(faden_fuzz STATIC readers.cpp play_on.cpp)
target_include_directories(faden_fuzz PUBLIC .)
target_link_libraries(faden_fuzz PUBLIC faden_host faden_load faden_shell)

add_library(faden_fuzz_entry OBJECT EXCLUDE_FROM_ALL libfuzzer_entry.cpp)
target_link_libraries(faden_fuzz_entry PRIVATE faden_fuzz)

if(FADEN_FUZZ)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE faden_fuzz_entry faden_fuzz -fsanitize=fuzzer)
endif()
