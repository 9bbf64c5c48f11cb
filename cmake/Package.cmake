set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The faden contributors")
set(CPACK_PACKAGE_DESCRIPTION "An author writes one plain-text file, and players play it in a terminal, a window
or a browser. faden proves that the story can be won and that no player can get
stuck. The package includes the C++ library.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-dejavu-core, fonts-dejavu-extra, graphviz, xdg-utils")
# For those who link the library.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "libfmt-dev, libgumbo-dev, libpugixml-dev, libutf8proc-dev, libzstd-dev, pkgconf, zlib1g-dev")
include(CPack)
