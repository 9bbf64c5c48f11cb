# Writes OUTPUT, a source file whose FUNCTION lists FILES by name, with their bytes.
set(entries "")
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(SIZE ${path} size)
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  string(APPEND entries "      {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"base/asset.hpp\"
namespace faden {
std::span<const Asset> ${FUNCTION}() {
  static constexpr Asset assets[] = {
${entries}  };
  return assets;
}
}
")
