#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "shell/shell.hpp"

namespace faden::studio {

// The game beside the text: the page's shell, with the author's tools.
class Play {
 public:
  // `world` is the story as it now stands, or null while it has errors. The last good one then goes on.
  nlohmann::json answer(const std::shared_ptr<const World>& world, const nlohmann::json& request,
                        const std::string& bytes);

 private:
  struct Typed {
    std::string line;
    int depth = 0;  // of the game's history before it; -1 where that is out of the reach of `undo`
  };

  void begin(const std::shared_ptr<const World>& world, std::uint64_t seed);
  void go_on_in(const std::shared_ptr<const World>& world);
  void send(const shell::Input& input);
  void forget_undone_lines();
  nlohmann::json screen();
  nlohmann::json recording() const;
  Session& session() const { return shell_.story->session; }

  shell::Shell shell_;
  std::shared_ptr<const World> world_;
  std::shared_ptr<SaveStore> saves_;
  std::uint64_t seed_ = 0;
  std::vector<Typed> lines_;
  int reloaded_at_ = 0;        // the screen's revision
  std::vector<TextId> heard_;  // the latest last
  Events last_move_;
  std::string typed_;
};

}  // namespace faden::studio
