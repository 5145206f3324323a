#pragma once

#include "fit/score_pass.hpp"

namespace logitude {

/// Totals two sets of scores side by side: those of the least-squares regression of a model's index
/// on another design, and the model's own. Together they say how that regression would vary.
struct ProjectionPass {
  using Totals = ScoreTotals;

  Index narrower;
  Vector projected;  ///< The regression's parameters, in the narrower working basis.
  Scores model;
  std::size_t index = 0;  ///< Which of the model's is regressed. Its offset is not.
  Sampling sampling;

  [[nodiscard]] Schedule schedule() const;
  [[nodiscard]] std::unique_ptr<Worker<ScoreTotals>> worker(const Schema& schema) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(narrower, projected, model, index, sampling);
  }
};

}  // namespace logitude
