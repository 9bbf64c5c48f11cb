# Builds the modules into OUTPUT, if the tools are there. They are looked for at each build, so that
# installing them is all that it takes.
find_program(compiler clang++-19)
find_program(linker wasm-ld-19)
if(compiler AND linker)
  execute_process(COMMAND ${compiler} --target=wasm32-wasi -print-file-name=libc++.a
    OUTPUT_VARIABLE library OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
if(NOT library MATCHES "wasm32" OR NOT EXISTS "${library}")
  return()
endif()

if(NOT EXISTS ${OUTPUT}/web/build.ninja)
  execute_process(COMMAND_ERROR_IS_FATAL ANY OUTPUT_QUIET
    COMMAND ${CMAKE_COMMAND} -G Ninja -S ${CMAKE_CURRENT_LIST_DIR} -B ${OUTPUT}/web
      -DCMAKE_SYSTEM_NAME=Generic -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY -DCMAKE_CXX_FLAGS=
      -DCMAKE_CXX_COMPILER=${compiler} -DCMAKE_CXX_COMPILER_TARGET=wasm32-wasi -DCMAKE_EXE_LINKER_FLAGS=
      -DCMAKE_CXX_COMPILER_LAUNCHER=${LAUNCHER} -DCMAKE_RUNTIME_OUTPUT_DIRECTORY=${OUTPUT} -DFADEN_WERROR=${WERROR})
endif()
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${CMAKE_COMMAND} --build ${OUTPUT}/web --parallel ${cores})
