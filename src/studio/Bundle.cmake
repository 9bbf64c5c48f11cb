# Writes OUTPUT, if the tools are there and it is older than what goes into it.
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../..)
find_program(node node)
if(NOT node OR NOT EXISTS ${root}/node_modules/esbuild)
  return()
endif()

file(GLOB_RECURSE inputs ${root}/src/studio/app/* ${root}/src/web/page/* ${root}/docs/*)
foreach(input ${inputs} ${CMAKE_CURRENT_LIST_DIR}/bundle.js ${root}/package-lock.json
    ${root}/editors/vscode/faden.tmLanguage.json)
  if(${input} IS_NEWER_THAN ${OUTPUT})
    execute_process(COMMAND_ERROR_IS_FATAL ANY WORKING_DIRECTORY ${root}
      COMMAND ${node} ${CMAKE_CURRENT_LIST_DIR}/bundle.js ${OUTPUT})
    return()
  endif()
endforeach()
