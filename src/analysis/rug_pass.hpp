#pragma once

#include <cstddef>
#include <vector>

#include "design/sample.hpp"
#include "pass/pass.hpp"

namespace logitude {

/// For each bin, the weight of the rows in it, and their weighted sum.
struct RugTotals {
  std::vector<double> weights;
  std::vector<double> sums;

  void merge(const RugTotals& later);

  template <class Archive>
  void serialize(Archive& archive) {
    archive(weights, sums);
  }
};

/// Finds where an expression's values lie between `low` and `high`, about as finely as print shows.
struct RugPass {
  using Totals = RugTotals;
  static constexpr std::size_t bins = 300;

  Sample sample;
  Expression expression;
  double low = 0;
  double high = 0;

  [[nodiscard]] Schedule schedule() const { return {.stage = "Checking"}; }
  [[nodiscard]] std::unique_ptr<Worker<RugTotals>> worker(const Schema& schema) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(sample, expression, low, high);
  }
};

}  // namespace logitude
