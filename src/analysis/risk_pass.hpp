#pragma once

#include <memory_resource>
#include <vector>

#include "fit/score_totals.hpp"
#include "margins/margin.hpp"
#include "pass/runner.hpp"

// Passes that set each row's fitted probability beside what happened to it. In both, the request's
// first margin is that probability.
namespace logitude {

/// The rows that share one fitted probability.
struct Risk {
  double probability = 0;
  double weight = 0;
  double events = 0;        ///< Their part of the weight.
  double observations = 0;  ///< Rows, each as often as it is repeated.

  template <class Archive>
  void serialize(Archive& archive) {
    archive(probability, weight, events, observations);
  }
};

/// Each stretch's risks, sorted.
struct RiskPass {
  using Totals = std::vector<Risk>;

  MarginRequest fitted;

  [[nodiscard]] Schedule schedule() const { return {.stage = "Ranking"}; }
  [[nodiscard]] std::unique_ptr<Worker<Totals>> worker(const Schema& schema) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(fitted);
  }
};

/// Each distinct fitted probability once, increasing.
std::pmr::vector<Risk> sorted_risks(const MarginRequest& fitted, const Runner& runner,
                                    std::pmr::memory_resource& memory);

/// Totals the weighted residuals like scores, with a column for each band of fitted probability.
struct ResidualPass {
  using Totals = ScoreTotals;

  MarginRequest fitted;
  Vector cuts;  ///< Between the bands, increasing.
  Sampling sampling;

  [[nodiscard]] Schedule schedule() const { return {.stage = "Standard errors"}; }
  [[nodiscard]] std::unique_ptr<Worker<ScoreTotals>> worker(const Schema& schema) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(fitted, cuts, sampling);
  }
};

}  // namespace logitude
