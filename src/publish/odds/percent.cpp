#include "publish/odds/percent.hpp"

#include <fmt/core.h>

#include <cmath>

namespace faden::publish {
namespace {

std::string rounded_percent(double share, double (*round)(double)) {
  constexpr double as_good_as_sure = 1 - 1e-9;
  if (share <= 0 || share >= as_good_as_sure) return share <= 0 ? "0%" : "100%";
  constexpr double least_with_decimals = 1e-9;
  if (share < least_with_decimals) return fmt::format("{:.1e}%", 100 * share);
  const int decimals = std::max(1, static_cast<int>(-std::log10(100 * std::min(share, 1 - share)) + 0.999));
  const double scale = std::pow(10, decimals);
  return fmt::format("{:.{}f}%", round(100 * share * scale) / scale, decimals);
}

}  // namespace

std::string percent(double share) {
  return rounded_percent(share, [](double value) { return std::round(value); });
}

std::string percent(odds::Chance chance) {
  constexpr double equal = 1e-6;
  if (chance.width() <= equal * chance.high || percent(chance.low) == percent(chance.high))
    return percent(chance.high);
  return rounded_percent(chance.low, [](double value) { return std::floor(value); }) + " to " +
         rounded_percent(chance.high, [](double value) { return std::ceil(value); });
}

}  // namespace faden::publish
