# The module is built with the page's, by web/module. This adds the script, if its packages are installed.
if(NOT FADEN_SANITIZE)
  add_custom_target(faden_studio ALL VERBATIM COMMENT "Checking the studio's script"
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${PROJECT_BINARY_DIR}/faden-studio.part -P ${CMAKE_CURRENT_SOURCE_DIR}/Bundle.cmake)
endif()

faden_lint_only(studio *.cpp ports/*.cpp)
