find_package(CLI11 REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
faden_module(cli
  USES
    check
    front
    host
    import
    load
    lsp
    odds
    publish
    story
  LIBRARIES
    PNG::PNG
    ZLIB::ZLIB
)

add_executable(faden main.cpp)
target_link_libraries(faden PRIVATE faden_cli CLI11::CLI11)
target_compile_definitions(faden PRIVATE FADEN_VERSION="${PROJECT_VERSION}" FADEN_SUMMARY="${PROJECT_DESCRIPTION}")
# CLI11 takes long to optimise, and runs once.
target_compile_options(faden PRIVATE -O0)
set_target_properties(faden PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
