if(TARGET faden_web)
  add_test(NAME web COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/page.test.js WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(web PROPERTIES ENVIRONMENT "FADEN=$<TARGET_FILE:faden>;SHELL_TEST=$<TARGET_FILE:shell_test>")
endif()
