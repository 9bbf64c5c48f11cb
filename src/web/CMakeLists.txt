# faden-web.wasm is a target of its own, so that `faden` builds quickly and without clang.
# The sanitizers cannot reach into it, so their build leaves it out.
if(NOT FADEN_SANITIZE)
  add_custom_target(faden_web ALL VERBATIM COMMENT "Checking the WebAssembly module"
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${PROJECT_BINARY_DIR} -DLAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}
            -DWERROR=${FADEN_WERROR} -P ${CMAKE_CURRENT_SOURCE_DIR}/module/Build.cmake)
endif()

# Never built: it tells the linter and editors how to read the module's sources.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(faden_web_sources OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(faden_web_sources PRIVATE faden_options)
