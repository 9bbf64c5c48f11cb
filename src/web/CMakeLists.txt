# The modules are a target of their own, so that `faden` builds quickly and without clang.
# The sanitizers cannot reach into them, so their build leaves them out.
if(NOT FADEN_SANITIZE)
  add_custom_target(faden_web ALL VERBATIM COMMENT "Checking the WebAssembly modules"
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${PROJECT_BINARY_DIR} -DLAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}
            -DWERROR=${FADEN_WERROR} -P ${CMAKE_CURRENT_SOURCE_DIR}/module/Build.cmake)
endif()

faden_lint_only(web *.cpp bridge/*.cpp)
faden_lint_only(hints hints/*.cpp)
