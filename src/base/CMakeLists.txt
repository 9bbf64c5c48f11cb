find_package(fmt REQUIRED GLOBAL)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
faden_module(base LIBRARIES PkgConfig::utf8proc)
target_link_libraries(faden_base PUBLIC fmt::fmt)
