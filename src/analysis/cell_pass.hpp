#pragma once

#include <vector>

#include "fit/score_totals.hpp"
#include "pass/pass.hpp"

namespace logitude {

/// Totals for each cell of a table. Group g has its non-events in cell 2g and its events in 2g + 1.
struct CellTotals {
  Vector counts;           ///< Rows, each as often as it is repeated.
  Vector weights;          ///< With their sampling weights.
  Vector squares;          ///< Of those weights.
  ScoreTotals by_cluster;  ///< Empty if rows are drawn one by one.

  void merge(const CellTotals& later);
  [[nodiscard]] double bytes() const { return by_cluster.bytes(); }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(counts, weights, squares, by_cluster);
  }
};

/// Tabulates a sample's outcome by every combination of some factors.
struct CellPass {
  using Totals = CellTotals;

  Sample sample;
  std::vector<Factor> factors;
  Sampling sampling;

  [[nodiscard]] std::size_t cells() const;
  [[nodiscard]] Schedule schedule() const {
    return {.stage = "Counting", .totals_size = 3 * cells()};
  }
  [[nodiscard]] std::unique_ptr<Worker<CellTotals>> worker(const Schema& schema) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(sample, factors, sampling);
  }
};

}  // namespace logitude
