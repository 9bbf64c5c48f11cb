#include "lsp/checker.hpp"

#include <algorithm>
#include <chrono>

#include "check/check.hpp"
#include "story/timed_limits.hpp"

namespace faden::lsp {
namespace {

// While the author types, each search would be stopped by the next key.
constexpr std::chrono::milliseconds pause_in_typing{300};

}  // namespace

Checker::Checker(Client& client)
    : client_(client), thread_([this](const std::stop_token& stop) { work(stop); }) {}

void Checker::watch(const Stories& stories, const std::set<std::string>& edited) {
  const std::scoped_lock lock(mutex_);
  std::map<StoryPointer, Entry> entries;
  for (const auto& [path, story] : stories) {
    if (!entries.insert(entries_.extract(story)).inserted)
      entries[story] = {problems_of(*story), story->world.has_value()};
  }
  entries_ = std::move(entries);
  tell(edited);
  changed_.notify_one();
}

StoryPointer Checker::next_due() const {
  const auto due = std::ranges::find_if(entries_, [](const auto& entry) { return entry.second.is_due; });
  return due == entries_.end() ? nullptr : due->first;
}

void Checker::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [this] { return next_due() != nullptr; }) && !stop.stop_requested()) {
    const StoryPointer story = next_due();
    if (changed_.wait_for(lock, stop, pause_in_typing, [&] { return !entries_.contains(story); })) continue;
    lock.unlock();
    Problems problems = check(story, stop);
    lock.lock();
    if (stop.stop_requested() || !entries_.contains(story)) continue;
    entries_[story] = {std::move(problems)};
    tell();
  }
}

Problems Checker::check(const StoryPointer& story, const std::stop_token& stop) try {
  check::Limits limits = story::timed_limits(check::Limits{}.seconds);
  limits.keep_going = [&](const check::Progress& /*progress*/) {
    const std::scoped_lock lock(mutex_);
    return !stop.stop_requested() && entries_.contains(story);
  };
  return problems_of(*story, check::check_story(*story->world, limits));
} catch (const std::bad_alloc&) {
  return problems_of(*story, {.advice = "the computer has no more memory"});
}

void Checker::tell(const std::set<std::string>& edited) const {
  Problems all;
  for (const auto& [story, entry] : entries_) all.insert(entry.problems.begin(), entry.problems.end());
  client_.show(all, edited);
}

}  // namespace faden::lsp
