#include "grid/thread.hpp"

#include <optional>
#include <utility>

#include "grid/steps.hpp"

namespace faden::grid {
namespace {

std::optional<Point> untrodden_neighbour(const Grid& closed, Point at) {
  for (const Point step : four_steps) {
    if (!closed.at(at + step)) return at + step;
  }
  return std::nullopt;
}

}  // namespace

ThreadSearcher::ThreadSearcher(Grid walls, Point start)
    : closed_(std::move(walls)), stones_(closed_.width(), closed_.height()), thread_{start} {
  if (closed_.at(start)) return;
  closed_.set(start);
  state_ = judge();
}

ThreadSearcher::State ThreadSearcher::step() {
  if (state_ != State::searching) return state_;
  if (const auto next = untrodden_neighbour(closed_, position())) {
    closed_.set(*next);
    thread_.push_back(*next);
  } else {
    stones_.set(position());
    thread_.pop_back();
  }
  return state_ = judge();
}

ThreadSearcher::State ThreadSearcher::judge() const {
  if (position().x == closed_.width() - 1) return State::through;
  return thread_.size() > 1 || untrodden_neighbour(closed_, position()) ? State::searching : State::no_way;
}

}  // namespace faden::grid
