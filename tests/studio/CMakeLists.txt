if(TARGET faden_studio)
  add_test(NAME studio COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/studio.test.js WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(studio PROPERTIES ENVIRONMENT "FADEN=$<TARGET_FILE:faden>")
endif()
