#include "cli/output_file.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "cli/seal.hpp"
#include "host/disk.hpp"

namespace faden::cli {

Option force_option() {
  return {"--force", Takes::nothing, "", "Replace that file whatever it holds, unless it is an input"};
}

Result<Done> check_output(const OutputFile& output) {
  constexpr std::size_t max_output_bytes = std::size_t{1} << 30U;
  const std::string& path = output.path;
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return Done{};
  for (const std::string& input : output.inputs) {
    if (std::filesystem::equivalent(path, input, ignored))
      return Error{fmt::format("'{}' is an input of this command", path),
                   "faden replaces neither the story itself nor what goes into it; choose another name"};
  }
  if (output.is_forced) return Done{};
  const std::string hint = "choose another name, or add --force to replace it";
  if (is_read_only(path)) return Error{fmt::format("'{}' is read-only", path), hint};
  if (std::filesystem::is_empty(path, ignored)) return Done{};
  if (output.kind.empty()) return Error{fmt::format("'{}' exists already", path), hint};
  if (const auto bytes = read_file(path, max_output_bytes); bytes && has_seal(path, *bytes, output.kind))
    return Done{};
  return Error{fmt::format("'{}' exists, and is not an unchanged {} of faden's", path, output.kind), hint};
}

Result<Done> write_output(const OutputFile& output, std::string bytes) {
  if (auto checked = check_output(output); !checked) return checked;
  if (!output.kind.empty()) bytes = sealed(std::move(bytes), output.kind);
  auto written = write_file(output.path, bytes, IfReadOnly::replace);
  if (written && !output.kind.empty()) seal_plain_file(output.path, bytes, output.kind);
  return written;
}

}  // namespace faden::cli
