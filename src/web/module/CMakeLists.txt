# The engine and the shell as WebAssembly. Build.cmake configures this for the cross-compiler.
cmake_minimum_required(VERSION 3.25)
project(faden_web LANGUAGES CXX)
cmake_path(SET PROJECT_SOURCE_DIR NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
include(${PROJECT_SOURCE_DIR}/cmake/Modules.cmake)

# The host's own include folder would bring its C library too, so only these two are linked into view.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
foreach(library fmt nlohmann)
  find_file(${library}_folder ${library} PATHS /usr/local/include /usr/include REQUIRED)
  file(CREATE_LINK ${${library}_folder} ${PROJECT_BINARY_DIR}/include/${library} SYMBOLIC)
endforeach()
target_include_directories(faden_options SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/include)
target_compile_options(faden_options INTERFACE -Oz -fno-exceptions -fno-rtti -mbulk-memory
  -include ${CMAKE_CURRENT_SOURCE_DIR}/pointer_iterators.hpp)
target_compile_definitions(faden_options INTERFACE NDEBUG FMT_HEADER_ONLY FMT_STATIC_THOUSANDS_SEPARATOR=0)

add_executable(faden_web)
set_target_properties(faden_web PROPERTIES OUTPUT_NAME faden-web SUFFIX .wasm LINKER_LANGUAGE CXX)
target_link_libraries(faden_web PRIVATE faden_options)
# With the stack first, an overflow traps and does not overwrite the globals.
target_link_options(faden_web PRIVATE -mexec-model=reactor -Wl,--strip-all,--stack-first,-z,stack-size=1048576)

foreach(folder shell compile words web engine scott games grid world base)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/base/unicode\\.cpp$")
  add_library(${folder} OBJECT ${sources})
  set_target_properties(${folder} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(${folder} PRIVATE faden_options)
  target_link_libraries(faden_web PRIVATE ${folder})
endforeach()

file(GLOB languages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/languages/*.txt)
file(GLOB labels CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/languages/screens/*.txt)
faden_embed(faden_web language_files ${languages})
faden_embed(faden_web label_files ${labels})
list(LENGTH languages language_count)
target_compile_definitions(words PRIVATE FADEN_LANGUAGE_COUNT=${language_count})
faden_define_languages(compile)
