#include "words/writer.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "words/inflection.hpp"

namespace faden {
namespace {

const Argument* argument_for(const WordingPart& part, Arguments arguments) {
  const auto* found = std::ranges::find(arguments, part.placeholder, &Argument::placeholder);
  return found == arguments.end() ? nullptr : found;
}

std::span<const Noun> nouns_in(const Argument& argument) {
  if (const auto* noun = std::get_if<Noun>(&argument.value)) return {noun, *noun == Noun::none ? 0U : 1U};
  const auto* nouns = std::get_if<std::span<const Noun>>(&argument.value);
  return nouns == nullptr ? std::span<const Noun>{} : *nouns;
}

}  // namespace

bool starts_sentence(std::string_view before) {
  return before.empty() || before.ends_with('\n') || before.ends_with(". ") || before.ends_with("! ") ||
         before.ends_with("? ");
}

void Writer::write(Paragraph& paragraph, Message message, Arguments arguments) const {
  if (world_ != nullptr) {
    const auto own = std::ranges::find(world_->wordings, message, &Wording::message);
    if (own != world_->wordings.end()) {
      if (const auto parts = parse_wording(message, own->text)) write(paragraph, *parts, arguments);
      return;
    }
  }
  const Language& source = language_->messages[number(message)].usual ? *language_ : english();
  const auto& [usual, uninflected] = source.messages[number(message)];
  if (usual)
    write(paragraph, uninflected && lacks_form(*usual, arguments) ? *uninflected : *usual, arguments);
}

std::string Writer::text(Message message, Arguments arguments) const {
  Paragraph paragraph;
  write(paragraph, message, arguments);
  return std::move(paragraph.text);
}

std::string Writer::listed(std::span<const std::string> entries, Message last) const {
  if (entries.size() < 2) return join(entries, "");
  return text(last, {{"list", join(entries.first(entries.size() - 1), ", ")}, {"last", entries.back()}});
}

std::string_view Writer::name(Direction direction) const {
  return language_->entry("exits.names", number(direction));
}

std::string_view Writer::toward(Direction direction) const {
  return language_->entry("exits.toward", number(direction));
}

void Writer::write(Paragraph& paragraph, const WordingParts& parts, Arguments arguments) const {
  for (const WordingPart& part : parts) {
    if (part.placeholder.empty()) {
      append(paragraph, part.words, part.style);
    } else if (const Argument* argument = argument_for(part, arguments)) {
      const bool is_name = part.variants.empty() && !nouns_in(*argument).empty();
      const std::string words = filled(part, *argument);
      append(paragraph, is_name && starts_sentence(paragraph.text) ? capitalized(words) : words, part.style);
    }
  }
}

std::string Writer::filled(const WordingPart& part, const Argument& argument) const {
  if (!part.variants.empty())
    return part.variants[std::min(variant_for(part, argument), part.variants.size() - 1)];
  if (const auto* words = std::get_if<std::string_view>(&argument.value)) return printable(*words);
  if (const auto* count = std::get_if<Number>(&argument.value)) return std::to_string(*count);
  return listed(nouns_in(argument), part.grammar_case, part.article);
}

std::string Writer::listed(std::span<const Noun> nouns, GrammarCase grammar_case, Article article) const {
  std::vector<std::string> names;
  std::vector<std::pair<Noun, Number>> groups;
  std::map<std::string_view, std::size_t> group_of;
  for (const Noun noun : nouns) {
    const auto [entry, is_new] = group_of.try_emplace(naming_of(*world_, noun).shown, groups.size());
    // A game in a dialect has no words for several things.
    if (is_new || world_->dialect)
      groups.emplace_back(noun, 1);
    else
      ++groups[entry->second].second;
  }
  names.reserve(groups.size());
  for (const auto& [noun, count] : groups) names.push_back(counted(noun, count, grammar_case, article));
  return listed(names);
}

std::string Writer::counted(Noun noun, Number count, GrammarCase grammar_case, Article article) const {
  std::string one = inflected(*language_, *world_, noun, grammar_case, article);
  if (count == 1) return one;
  return counted_name(*language_, *world_, noun, count, grammar_case, article)
      .value_or(text(Message::list_times, {{"count", count}, {"name", one}}));
}

// Two or three variants are by number, and four by gender: masculine, feminine, neuter, plural.
std::size_t Writer::variant_for(const WordingPart& part, const Argument& argument) const {
  if (const auto* count = std::get_if<Number>(&argument.value)) return plural_form(*language_, *count);
  const std::span<const Noun> nouns = nouns_in(argument);
  if (nouns.empty()) return 0;
  const Gender gender =
      nouns.size() > 1 ? Gender::plural : gender_of(*language_, naming_of(*world_, nouns[0]));
  if (gender == Gender::plural) return part.variants.size() - 1;
  const bool by_gender = part.variants.size() == 4 && gender != Gender::unknown;
  return by_gender ? number(gender) - number(Gender::masculine) : 0;
}

bool Writer::lacks_form(const WordingParts& parts, Arguments arguments) const {
  for (const WordingPart& part : parts) {
    const Argument* argument = argument_for(part, arguments);
    if (argument == nullptr || part.grammar_case == GrammarCase::nom) continue;
    for (const Noun noun : nouns_in(*argument)) {
      if (naming_of(*world_, noun).forms[number(part.grammar_case)].empty()) return true;
    }
  }
  return false;
}

std::string message_in(std::string_view language, Message message, Arguments arguments) {
  return Writer(language_of(language)).text(message, arguments);
}

}  // namespace faden
