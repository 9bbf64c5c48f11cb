add_library(faden_options INTERFACE)
target_include_directories(faden_options INTERFACE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_compile_options(faden_options INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers $<$<BOOL:${FADEN_WERROR}>:-Werror>
  # g++ 12 reports these falsely inside std::string and std::variant when it optimises.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>)
if(FADEN_SANITIZE)
  target_compile_options(faden_options INTERFACE -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_definitions(faden_options INTERFACE _GLIBCXX_ASSERTIONS)
  target_link_options(faden_options INTERFACE -fsanitize=address,undefined)
endif()

# Adds every folder below `parent` that has a CMakeLists.txt.
function(faden_add_folders parent)
  file(GLOB lists CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# faden_module(NAME [USES folder…] [LIBRARIES target…]) makes this folder's sources the library faden_NAME.
function(faden_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM arg_USES PREPEND faden_)
  add_library(faden_${name} STATIC ${sources})
  target_link_libraries(faden_${name} PUBLIC faden_options ${arg_USES} PRIVATE ${arg_LIBRARIES})
endfunction()

# faden_embed(TARGET FUNCTION FILE…) defines `std::span<const Asset> faden::FUNCTION()` over these files.
function(faden_embed target function)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  set(script ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  add_custom_command(OUTPUT ${output} DEPENDS ${script} ${ARGN} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DOUTPUT=${output} "-DFILES=${ARGN}" -P ${script})
  target_sources(${target} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()

# faden_define_languages(TARGET) defines FADEN_LANGUAGE_CODES as "de","en",…: one for each file in languages/.
function(faden_define_languages target)
  set(folder ${PROJECT_SOURCE_DIR}/languages)
  file(GLOB codes CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.txt)
  list(TRANSFORM codes REPLACE "(.*)\\.txt" "\"\\1\"")
  list(JOIN codes "," codes)
  target_compile_definitions(${target} PRIVATE FADEN_LANGUAGE_CODES=${codes})
endfunction()

# faden_embed_publish_assets(TARGET) builds in the files that src/publish writes from.
function(faden_embed_publish_assets target)
  set(root ${PROJECT_SOURCE_DIR})
  file(GLOB assets CONFIGURE_DEPENDS ${root}/src/publish/*.css ${root}/languages/publish/*.txt
    ${root}/src/web/page/*.html ${root}/src/web/page/*.css ${root}/src/web/page/*.js)
  file(GLOB starters CONFIGURE_DEPENDS ${root}/languages/new/*)
  file(GLOB gamebooks CONFIGURE_DEPENDS ${root}/languages/gamebook/*)
  faden_embed(${target} publish_assets ${assets})
  faden_embed(${target} starter_files ${starters})
  faden_embed(${target} gamebook_starter_files ${gamebooks})
endfunction()

# faden_lint_only(NAME PATTERN…) is never built. It tells the linter and editors how to read a module's sources.
function(faden_lint_only name)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_library(faden_${name}_sources OBJECT EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(faden_${name}_sources PRIVATE faden_options)
endfunction()
