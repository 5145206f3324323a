#pragma once

#include "fit/fit.hpp"

namespace logitude {

/// The observations whose index is below 0 or above 1.
struct Overshoot {
  double below = 0;
  double above = 0;
  double weight = 0;  ///< Of both.

  void merge(const Overshoot& later) {
    below += later.below;
    above += later.above;
    weight += later.weight;
  }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(below, above, weight);
  }
};

struct OvershootPass {
  using Totals = Overshoot;

  Sample sample;
  Design design;
  Vector coefficients;

  [[nodiscard]] Schedule schedule() const { return {.stage = "Checking"}; }
  [[nodiscard]] std::unique_ptr<Worker<Overshoot>> worker(const Schema& schema) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(sample, design, coefficients);
  }
};

/// For a linear probability model, sets "share_outside" and counts in a note the fitted values that
/// are no probabilities.
void check_fitted_range(Fit& fit, const Runner& runner);

}  // namespace logitude
