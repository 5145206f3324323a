#include "analysis/histogram.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace logitude {

void Histogram::add(std::span<const double> values) {
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    low_ = std::min(low_, value);
    high_ = std::max(high_, value);
  }
  if (low_ > high_) return;
  // Values that differ only by rounding, as a linear model's effects do, share a bin.
  const double size = std::max({std::abs(low_), std::abs(high_), 1e-300});
  double width = std::max(width_, std::ldexp(1.0, std::ilogb(size) - 12));
  while (std::floor(high_ / width) - std::floor(low_ / width) >= most_bins) width *= 2;
  widen_to(width);
  const double per_unit = 1 / width_;
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    ++counts_[static_cast<std::size_t>(std::floor(value * per_unit) - first_)];
  }
}

void Histogram::widen_to(double width) {
  const double first = std::floor(low_ / width);
  std::array<double, most_bins> counts{};
  for (std::size_t bin = 0; bin < most_bins; ++bin) {
    if (counts_[bin] == 0) continue;
    const double middle = (first_ + static_cast<double>(bin) + 0.5) * width_;
    counts[static_cast<std::size_t>(std::floor(middle / width) - first)] += counts_[bin];
  }
  counts_ = counts;
  width_ = width;
  first_ = first;
}

std::vector<Histogram::Bin> Histogram::bins() const {
  const double total = std::reduce(counts_.begin(), counts_.end());
  if (total == 0) return {};
  Histogram coarse = *this;
  while ((high_ - low_) / coarse.width_ > 2 * std::sqrt(total)) coarse.widen_to(2 * coarse.width_);
  std::vector<Bin> found;
  for (std::size_t bin = 0; bin < most_bins; ++bin) {
    const double low = (coarse.first_ + static_cast<double>(bin)) * coarse.width_;
    if (coarse.counts_[bin] > 0) found.push_back({low, low + coarse.width_, coarse.counts_[bin]});
  }
  return found;
}

}  // namespace logitude
