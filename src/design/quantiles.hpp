#pragma once

#include <span>
#include <vector>

#include "base/missing.hpp"
#include "design/sample.hpp"
#include "numeric/matrix.hpp"
#include "pass/runner.hpp"

namespace logitude {

/// The weight of the values from `low` to `high`, which are the extremes among them.
struct ValueBin {
  double low = infinity;
  double high = -infinity;
  double weight = 0;

  void merge(const ValueBin& later);

  template <class Archive>
  void serialize(Archive& archive) {
    archive(low, high, weight);
  }
};

struct ValueBins {
  std::vector<ValueBin> bins;  ///< Equally many for each range in turn, increasing.

  void merge(const ValueBins& later) {
    for (std::size_t i = 0; i < bins.size(); ++i) bins[i].merge(later.bins[i]);
  }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(bins);
  }
};

/// Divides some ranges of an expression's values into finer bins. A few such passes close in on
/// any quantile exactly, in memory that does not grow with the rows.
struct QuantilePass {
  using Totals = ValueBins;

  Sample sample;
  Expression expression;
  std::vector<ValueBin> ranges;  ///< Increasing, and apart.
  std::size_t bins_per_range = 0;

  [[nodiscard]] Schedule schedule() const {
    return {.stage = "Finding quantiles", .totals_size = 12 * ranges.size() * bins_per_range};
  }
  [[nodiscard]] std::unique_ptr<Worker<ValueBins>> worker(const Schema& schema) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(sample, expression, ranges, bins_per_range);
  }
};

/// R's default quantiles, with frequencies as repeated rows. Under sampling weights, the value at
/// which the weight below reaches each probability, as Stata has it.
Vector quantiles(const Expression& expression, std::span<const double> probabilities,
                 const Sample& sample, const Runner& runner);

}  // namespace logitude
