# The WebAssembly modules of the page, of its hints and of the studio. Build.cmake configures this for the cross-compiler.
cmake_minimum_required(VERSION 3.25)
project(faden_web LANGUAGES CXX)
cmake_path(SET PROJECT_SOURCE_DIR NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
include(${PROJECT_SOURCE_DIR}/cmake/Modules.cmake)

# The host's own include folder would bring its C library too, so only these are linked into view.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
foreach(library fmt nlohmann gumbo.h tag_enum.h utf8proc.h)
  find_file(${library}_path ${library} PATHS /usr/local/include /usr/include REQUIRED)
  file(CREATE_LINK ${${library}_path} ${PROJECT_BINARY_DIR}/include/${library} SYMBOLIC)
endforeach()
target_include_directories(faden_options SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/include)
target_compile_options(faden_options INTERFACE -fno-exceptions -fno-rtti -mbulk-memory
  -include ${CMAKE_CURRENT_SOURCE_DIR}/like_libstdcxx.hpp)
target_compile_definitions(faden_options INTERFACE NDEBUG FMT_HEADER_ONLY FMT_STATIC_THOUSANDS_SEPARATOR=0)

# unit(NAME LEVEL PATTERN… [WITHOUT REGEX]) compiles these sources of src/ as one, at that level of optimisation.
function(unit name level)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "WITHOUT" "")
  list(TRANSFORM arg_UNPARSED_ARGUMENTS PREPEND ${PROJECT_SOURCE_DIR}/src/)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_UNPARSED_ARGUMENTS})
  if(arg_WITHOUT)
    list(FILTER sources EXCLUDE REGEX "/src/(${arg_WITHOUT})\\.cpp$")
  endif()
  add_library(${name} OBJECT ${sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${name} PRIVATE ${level})
  target_link_libraries(${name} PRIVATE faden_options)
endfunction()

# module(NAME STACK_BYTES UNIT…) links faden-NAME.wasm. Of a template that several units hold, the first one's
# copy is taken.
function(module name stack)
  add_executable(faden_${name})
  set_target_properties(faden_${name} PROPERTIES OUTPUT_NAME faden-${name} SUFFIX .wasm LINKER_LANGUAGE CXX)
  target_link_libraries(faden_${name} PRIVATE faden_options ${ARGN})
  # With the stack first, an overflow traps and does not overwrite the globals.
  target_link_options(faden_${name} PRIVATE -mexec-model=reactor -Wl,--strip-all,--stack-first,-z,stack-size=${stack})
endfunction()

# What is left out needs a library or the system. web/bridge and studio/ports take its place.
unit(check -O2 check/*.cpp)
unit(odds -O2 odds/*.cpp)
unit(import -Oz import/*.cpp WITHOUT "import/(decompress|tiled_xml)")
unit(publish -Oz publish/*.cpp WITHOUT "publish/(modules|map/graphviz)")
unit(lsp -Oz lsp/*.cpp WITHOUT "lsp/(checker|client|disk|features|framing|server)")
unit(base -Oz base/*.cpp WITHOUT base/unicode)
foreach(folder shell compile words engine scott games grid world load studio)
  unit(${folder} -Oz ${folder}/*.cpp)
endforeach()
unit(bridge -Oz web/bridge/*.cpp)
unit(search -Oz story/hints.cpp)
unit(player -Oz web/*.cpp WITHOUT "web/(bridge|hints)/.*")
unit(adviser -Oz web/hints/*.cpp web/unpack.cpp web/hint_json.cpp)
foreach(user check odds publish search studio adviser bridge)
  target_compile_options(${user} PRIVATE "SHELL:-include ${CMAKE_CURRENT_SOURCE_DIR}/one_thread.hpp")
endforeach()

file(GLOB languages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/languages/*.txt)
file(GLOB labels CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/languages/screens/*.txt)
file(GLOB stories CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/stories/*.*)
faden_embed(words language_files ${languages})
faden_embed(shell label_files ${labels})
faden_embed(load bundled_assets ${stories})
faden_embed_publish_assets(publish)
list(LENGTH languages language_count)
target_compile_definitions(words PRIVATE FADEN_LANGUAGE_COUNT=${language_count})
faden_define_languages(compile)

set(core compile words bridge engine scott grid world base)
module(web 1048576 shell player games ${core})
module(hints 8388608 check search adviser ${core})
module(studio 8388608 check odds search studio lsp publish load import shell games ${core})
