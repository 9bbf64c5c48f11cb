#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "faden/result.hpp"

// Commands are described as data, so that only main.cpp needs the heavy argument parser.
namespace faden::cli {

enum class Exit {
  fine = 0,
  findings = 1,   // the story has errors or warnings, has no walkthrough, or a transcript differs
  bad_input = 2,  // bad usage, or a file that cannot be read or compiled
  undecided = 3,  // the budget ran out with nothing found
};

enum class Takes { nothing, text, texts, integer, real };

struct Option {
  std::string name;  // "--seed", "-o,--output", or "STORY" for a positional one
  Takes takes;
  std::string placeholder;  // as in "--seed N"
  std::string help;
  bool required = false;
  double low = 0;  // the range of a number
  double high = 9e18;
  std::vector<std::string> suggestions{};  // for the shell to complete
};

// What was given, by each option's whole name. Numbers have been checked against their ranges.
struct Arguments {
  std::map<std::string, std::vector<std::string>, std::less<>> given;

  bool has(std::string_view name) const { return given.contains(name); }
  std::vector<std::string> texts(std::string_view name) const;
  std::optional<std::string> text(std::string_view name) const;
  std::optional<std::int64_t> integer(std::string_view name) const;
  std::optional<double> real(std::string_view name) const;
};

struct Command {
  std::string name;
  std::string summary;
  std::string example;
  std::vector<Option> options;
  Exit (*run)(const Arguments&);
};

Option suggesting(std::vector<std::string> words, Option option);

// The text as one word of a shell's command line, quoted if it must be.
std::string shell_word(std::string_view text);

// Prints the error to standard error.
Exit fail(const Error& error);

// The value of --seed, or a fresh seed.
std::uint64_t seed_of(const Arguments& arguments);

}  // namespace faden::cli
