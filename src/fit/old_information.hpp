#pragma once

#include <vector>

#include "fit/newton.hpp"
#include "numeric/linear_algebra.hpp"

// The information can cost many times as much as the score, so Newton's method makes one last.
namespace logitude {

/// An information matrix, corrected by how the score has changed over each step since (L-BFGS).
class OldInformation {
 public:
  OldInformation(Cholesky factor) : factor_(std::move(factor)) {}

  void learn(Vector step, Vector fall_in_score);
  [[nodiscard]] Vector solve(Vector score) const;

 private:
  struct Secant {
    Vector step, fall;
    double curvature;
  };

  Cholesky factor_;
  std::vector<Secant> secants_;
};

/// Plans the rest of a search from how steps shrink: by a steady factor while one information
/// serves, and quadratically after a fresh one.
class StepPlanner {
 public:
  explicit StepPlanner(const NewtonOptions& options);

  /// Whether the information costs enough for an old one ever to be worth its extra steps.
  [[nodiscard]] bool reuses_information() const { return cost_ > 1.5; }

  /// Whether the old information should serve after a step of this length, which `is_fresh` if it
  /// was the first with that information.
  bool old_serves_after(double length, bool is_fresh);

 private:
  // The cost of the rest, from a point with some error, as its information is old or fresh.
  [[nodiscard]] double with_old(double error, double contraction) const;
  [[nodiscard]] double with_fresh(double error) const;

  double cost_, target_, bend_;
  double previous_length_ = 0;
};

}  // namespace logitude
