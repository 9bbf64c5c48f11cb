#include "compile/diagnostics.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "compile/limits.hpp"

namespace faden::compiler {

void Diagnostics::report(SourcePos pos, std::string message, std::string hint) {
  if (!is_full()) entries_.try_emplace({pos.file, pos.line}, Entry{pos, std::move(message), std::move(hint)});
}

std::string Diagnostics::suggest(std::string_view word, std::span<const std::string> candidates,
                                 std::string otherwise) const {
  if (!can_afford_suggestion(candidates.size())) return otherwise;
  const auto closest = closest_word(word, candidates);
  return closest ? fmt::format("did you mean {}?", *closest) : otherwise;
}

bool Diagnostics::can_afford_suggestion(std::size_t candidates) const {
  constexpr std::size_t affordable = 2'000'000;
  return !is_full() && entries_.size() * candidates <= affordable;
}

bool Diagnostics::is_full() const { return std::ssize(entries_) >= limits::errors; }

Errors Diagnostics::errors(const Table<FileId, SourceFile>& files) const {
  Errors errors;
  for (const auto& [line, entry] : entries_)
    errors.push_back(error_at(files, entry.pos, entry.message, entry.hint));
  if (is_full())
    errors.push_back({fmt::format("stopped after {} errors", limits::errors), "", errors.back().file});
  return errors;
}

}  // namespace faden::compiler
