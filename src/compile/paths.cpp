#include "compile/paths.hpp"

#include "base/text.hpp"

namespace faden::compiler {

std::optional<std::string> expect_path(Compilation& c, Tokens& tokens) {
  const SourcePos pos = tokens.peek().pos;
  const std::string written = tokens.expect_plain_string("a file's name");
  if (tokens.failed()) return std::nullopt;
  auto path = resolve_path(c.paths[pos.file], written);
  if (path) return *std::move(path);
  tokens.fail(pos, path.error().message, path.error().hint);
  return std::nullopt;
}

std::optional<Picture> read_picture(Compilation& c, Tokens& tokens) {
  constexpr int farthest_pixel = 100'000;
  Picture picture{.pos = tokens.peek().pos};
  picture.path = expect_path(c, tokens).value_or("");
  const std::string ending = lower_case(picture.path.substr(picture.path.rfind('.') + 1));
  if (ending != "png" && ending != "bmp" && ending != "jpg" && ending != "jpeg") {
    tokens.fail(picture.pos, "a picture must be a PNG, BMP or JPEG file",
                "end its name in .png, .bmp or .jpg");
  }
  picture.alt = tokens.accept_plain_string().value_or("");
  if (tokens.accept("at")) {
    picture.at.x = static_cast<int>(tokens.expect_integer("a pixel's x", -farthest_pixel, farthest_pixel));
    tokens.expect(",");
    picture.at.y = static_cast<int>(tokens.expect_integer("a pixel's y", -farthest_pixel, farthest_pixel));
  }
  tokens.expect_end();
  return tokens.failed() ? std::nullopt : std::optional(std::move(picture));
}

}  // namespace faden::compiler
