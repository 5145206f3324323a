#include "analysis/spread.hpp"

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"

namespace logitude {
namespace {

/// Ratios are drawn on a logarithmic axis, and so are counted in bins that are equal there.
bool is_ratio(const Line& line) {
  return line.transform == Transform::exp && !line.estimand.changes.empty();
}

}  // namespace

void Spread::add(const Line& line, std::span<const double> estimates) {
  // One more than a figure can hold is enough for it to be refused.
  if (histograms_.size() > limits::figure_plots && !histograms_.contains(&line)) return;
  Histogram& histogram = histograms_[&line];
  if (!is_ratio(line)) return histogram.add(estimates);
  std::vector<double> logs(estimates.size());
  std::ranges::transform(estimates, logs.begin(), [](double ratio) { return std::log(ratio); });
  histogram.add(logs);
}

Table Spread::table() const {
  Table table("spread");
  for (const auto& [line, histogram] : histograms_) {
    for (const auto& [low, high, count] : histogram.bins()) {
      start_rows(table, *line).set("low", is_ratio(*line) ? std::exp(low) : low);
      table.set("high", is_ratio(*line) ? std::exp(high) : high).set("rows", count);
    }
  }
  return table;
}

}  // namespace logitude
