find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(gumbo REQUIRED IMPORTED_TARGET gumbo)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
faden_module(import USES grid
  LIBRARIES nlohmann_json::nlohmann_json PkgConfig::gumbo PkgConfig::zstd pugixml::pugixml ZLIB::ZLIB)
