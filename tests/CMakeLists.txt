find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(faden_test_support STATIC ${support_sources})
target_include_directories(faden_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(faden_test_support PUBLIC faden_host GTest::gmock_main rapidcheck)
# Tests take longer to optimise than to run.
target_compile_options(faden_test_support PUBLIC -O0)

# faden_test(NAME [USES folder…] [LIBRARIES target…]) makes this folder's sources the test program NAME_test.
function(faden_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  list(TRANSFORM arg_USES PREPEND faden_)
  add_executable(${name}_test ${sources})
  target_link_libraries(${name}_test PRIVATE faden_test_support ${arg_USES} ${arg_LIBRARIES})
  add_test(NAME ${name} COMMAND ${name}_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1;FADEN=$<TARGET_FILE:faden>")
endfunction()

# faden_script_test(NAME SCRIPT) runs a Python unittest file against the program, which $FADEN names.
function(faden_script_test name script)
  add_test(NAME ${name} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "FADEN=$<TARGET_FILE:faden>;FADEN_SANITIZE=${FADEN_SANITIZE};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support")
endfunction()

# faden_manual_example(NAME PAGE) compiles the C++ on a page of the manual, and compares what it prints.
function(faden_manual_example name page)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/${page})
  file(READ ${PROJECT_SOURCE_DIR}/docs/${page} text)
  string(REGEX MATCH "```cpp\n([^`]*)```\n\nIt prints `([^`]*)`" found "${text}")
  set(printed "${CMAKE_MATCH_2}")
  file(CONFIGURE OUTPUT example.cpp CONTENT "${CMAKE_MATCH_1}")
  add_executable(${name} ${CMAKE_CURRENT_BINARY_DIR}/example.cpp)
  target_link_libraries(${name} PRIVATE faden::faden)
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION "^${printed}\n$")
endfunction()

faden_add_folders(.)
