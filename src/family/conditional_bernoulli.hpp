#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "numeric/matrix.hpp"

namespace logitude {

/// Which of some independent trials succeed, given how many do.
///
/// With B(i, j) the sum, over the ways to choose j of the first i trials, of the product of their
/// odds, the usual recursion on B overflows in large groups. This one is on B(i, j) / B(i, j - 1),
/// and only adds, multiplies and divides positive numbers. It costs trials × successes.
class ConditionalBernoulli {
 public:
  /// Several covariates' values in one trial, side by side so that they share vector instructions.
  using Strip = std::array<double, 4>;

  /// Sets up the distribution, and returns the log-probability of `succeeded`. Some trials
  /// succeeded, and some did not.
  double condition(std::span<const double> log_odds, std::span<const char> succeeded);

  /// Each trial's conditional probability of success.
  [[nodiscard]] const Vector& probabilities() const { return probabilities_; }

  /// For each trial i, the mean of (i succeeds) × (the sum of x over the earlier successes).
  void earlier_sums(std::span<const Strip> x, std::span<Strip> out);

 private:
  double sweep_forward(std::span<const double> log_odds, std::span<const char> succeeded);
  void sweep_back();
  /// How many successes there can be up to and including a trial.
  [[nodiscard]] std::size_t most_by(std::size_t trial) const {
    return std::min(trial + 1, successes_);
  }

  std::size_t successes_ = 0;
  Vector probabilities_;
  // At i × successes + j, the chance that trial i is success j + 1: given that the trials up to it
  // have j + 1, and given only the total.
  Vector given_count_;
  Vector given_total_;
  Vector by_count_;
  std::vector<Strip> sums_;
};

}  // namespace logitude
