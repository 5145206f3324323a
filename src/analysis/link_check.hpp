#pragma once

#include <optional>

#include "estimates/inference.hpp"
#include "fit/fit.hpp"
#include "fit/newton.hpp"

namespace logitude {

struct LinkTotals {
  Derivatives derivatives;
  ScoreTotals scores;

  void merge(const LinkTotals& later) {
    derivatives.merge(later.derivatives);
    scores.merge(later.scores);
  }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(derivatives, scores);
  }
};

/// The likelihood of a model whose terms are a constant, a fitted index and its square.
struct LinkPass {
  using Totals = LinkTotals;

  Specification specification;
  Vector coefficients;               ///< Of the fitted index.
  double centre = 0;                 ///< What is taken from the index before it is squared.
  Vector parameters;                 ///< Of the three terms.
  std::optional<Sampling> sampling;  ///< If the scores are to be totalled too.

  [[nodiscard]] Schedule schedule() const { return {.stage = "Testing the link"}; }
  [[nodiscard]] std::unique_ptr<Worker<LinkTotals>> worker(const Schema& schema) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(specification, coefficients, centre, parameters, sampling);
  }
};

/// Pregibon's test, for a model of one index: refitted on that index and its square, the square
/// should add nothing. NaN if that fit has no maximum.
Test link_test(const Fit& fit, const Runner& runner);

}  // namespace logitude
