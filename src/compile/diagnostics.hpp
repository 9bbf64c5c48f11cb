#pragma once

#include <map>
#include <span>
#include <string>

#include "world/world.hpp"

namespace faden::compiler {

// Collects a run's errors. Compiling goes on after one, so that the author sees them all.
class Diagnostics {
 public:
  // Only a line's first error counts: the others mostly follow from it, and a routine is read once a call.
  void report(SourcePos pos, std::string message, std::string hint = "");

  // "did you mean …?" if one of the candidates is close, and else `otherwise`.
  std::string suggest(std::string_view word, std::span<const std::string> candidates,
                      std::string otherwise) const;
  // Each suggestion reads all candidates, which a large story with many errors cannot afford.
  bool can_afford_suggestion(std::size_t candidates) const;

  bool empty() const { return entries_.empty(); }
  bool is_full() const;
  Errors errors(const Table<FileId, SourceFile>& files) const;

 private:
  struct Entry {
    SourcePos pos;
    std::string message;
    std::string hint;
  };
  std::map<std::pair<FileId, int>, Entry> entries_;
};

}  // namespace faden::compiler
