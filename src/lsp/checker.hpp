#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "lsp/client.hpp"
#include "lsp/workspace.hpp"

namespace faden::lsp {

// Checks stories one after another on a thread of its own, and shows the client their problems.
class Checker {
 public:
  explicit Checker(Client& client);

  // From now on these are the stories. What was found in any other is dropped, and its search stopped.
  void watch(const Stories& stories, const std::set<std::string>& edited);

 private:
  struct Entry {
    Problems problems;
    bool is_due = false;
  };

  void work(const std::stop_token& stop);
  StoryPointer next_due() const;
  Problems check(const StoryPointer& story, const std::stop_token& stop);
  void tell(const std::set<std::string>& edited = {}) const;

  Client& client_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::map<StoryPointer, Entry> entries_;
  std::jthread thread_;  // last, so that it ends first
};

}  // namespace faden::lsp
