find_package(PkgConfig REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(libedit REQUIRED IMPORTED_TARGET libedit)
pkg_check_modules(ncursesw REQUIRED IMPORTED_TARGET ncursesw)
faden_module(front
  USES
    host
    shell
  LIBRARIES
    nlohmann_json::nlohmann_json
    PkgConfig::libedit
    PkgConfig::ncursesw
    ${CMAKE_DL_LIBS}
)
set_source_files_properties(screen/terminal_kind.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
