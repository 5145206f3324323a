#include "fit/old_information.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/missing.hpp"

namespace logitude {
namespace {

constexpr double slowest_contraction = 0.4;

}  // namespace

void OldInformation::learn(Vector step, Vector fall_in_score) {
  const double curvature = dot(step, fall_in_score);
  if (curvature > 0) secants_.push_back({std::move(step), std::move(fall_in_score), curvature});
}

Vector OldInformation::solve(Vector score) const {
  Vector shares(secants_.size());
  for (std::size_t i = secants_.size(); i-- > 0;) {
    shares[i] = dot(secants_[i].step, score) / secants_[i].curvature;
    add(score, secants_[i].fall, -shares[i]);
  }
  Vector step = factor_.solve(std::move(score));
  for (std::size_t i = 0; i < secants_.size(); ++i) {
    add(step, secants_[i].step, shares[i] - (dot(secants_[i].fall, step) / secants_[i].curvature));
  }
  return step;
}

StepPlanner::StepPlanner(const NewtonOptions& options)
    : cost_(options.information_cost),
      // To take the last information too early is to take it twice.
      target_(options.tolerance / cost_),
      // Steps are measured one parameter at a time, and their moves of the index add up.
      bend_(std::max(1.0, std::sqrt(static_cast<double>(options.sizes.size())) / 6)) {}

bool StepPlanner::old_serves_after(double length, bool is_fresh) {
  // At first the information is about as far off as the estimates are, a subsample's too.
  const double previous = std::exchange(previous_length_, length);
  const double contraction = is_fresh || previous == 0 ? bend_ * length : length / previous;
  const double error = length * contraction;
  return reuses_information() && with_old(error, contraction) < with_fresh(error);
}

double StepPlanner::with_old(double error, double contraction) const {
  if (!(contraction < slowest_contraction && error > target_ && error < 1)) return infinity;
  error *= contraction;
  return 1 + std::min(with_old(error, contraction), with_fresh(error));
}

double StepPlanner::with_fresh(double error) const {
  if (error <= target_) return cost_;
  const double contraction = bend_ * error;
  if (!(contraction < slowest_contraction)) return 4 * cost_;
  error *= contraction;
  return cost_ + std::min(with_old(error, contraction), with_fresh(error));
}

}  // namespace logitude
