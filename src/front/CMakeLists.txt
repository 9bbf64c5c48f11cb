find_package(PkgConfig REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(libedit REQUIRED IMPORTED_TARGET libedit)
faden_module(front
  USES
    host
    shell
  LIBRARIES
    nlohmann_json::nlohmann_json
    PkgConfig::libedit
)
