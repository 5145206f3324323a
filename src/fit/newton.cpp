#include "fit/newton.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "base/missing.hpp"
#include "fit/old_information.hpp"

namespace logitude {
namespace {

/// Where the objective is not concave, adds to the diagonal until the step points uphill.
std::optional<Cholesky> damped(const Matrix& information, const Vector& sizes) {
  double largest = 0;
  for (std::size_t j = 0; j < sizes.size(); ++j) {
    largest = std::max(largest, std::abs(information(j, j)) / (sizes[j] * sizes[j]));
  }
  for (int exponent = -12; exponent <= 4; ++exponent) {
    const double damping = std::pow(10.0, exponent) * (largest > 0 ? largest : 1);
    Matrix raised = information;
    for (std::size_t j = 0; j < sizes.size(); ++j) raised(j, j) += damping * sizes[j] * sizes[j];
    if (auto factor = Cholesky::of(std::move(raised))) return factor;
  }
  return std::nullopt;
}

/// Takes as much of `at.last_step` as raises the objective. False if no part of it does.
bool climb(const Objective& objective, bool with_information, const NewtonOptions& options,
           Maximum& at) {
  // Near the top, the gain is smaller than the rounding of a sum over many rows.
  const double floor = at.derivatives.value - (1e-12 * std::abs(at.derivatives.value));
  // A step from a flat stretch can be astronomical, and halving it would take a thousand passes.
  constexpr double longest = 1e4;
  const double length = step_length(at.last_step, at.parameters, options.sizes);
  const double first = std::min(1.0, longest / length);
  for (int halvings = 0; halvings < 60 && first > 0; ++halvings) {
    Vector trial = at.parameters;
    add(trial, at.last_step, std::ldexp(first, -halvings));
    Derivatives there = objective(trial, with_information || halvings > 0);
    if (there.value >= floor) {
      at.parameters = std::move(trial);
      at.derivatives = std::move(there);
      return true;
    }
    if (std::ldexp(first, -halvings) * length < options.shortest_halved) break;
  }
  return false;
}

}  // namespace

double step_length(const Vector& step, const Vector& parameters, const Vector& sizes) {
  double longest = 0;
  for (std::size_t j = 0; j < step.size(); ++j) {
    const double length =
        std::abs(step[j]) * sizes[j] / std::max(1.0, std::abs(parameters[j]) * sizes[j]);
    longest = std::isnan(length) ? infinity : std::max(longest, length);
  }
  return longest;
}

void Derivatives::merge(const Derivatives& later) {
  value += later.value;
  add(score, later.score);
  information += later.information;
}

Maximum maximise(const Objective& objective, Vector start, const NewtonOptions& options) {
  Maximum at{.parameters = std::move(start)};
  StepPlanner planner(options);
  std::optional<OldInformation> information;
  if (planner.reuses_information() && !options.rough_information.empty()) {
    information = Cholesky::of(options.rough_information);
  }
  at.derivatives = objective(at.parameters, !information);
  at.converged = at.parameters.empty();
  for (std::size_t steps = 0; !at.converged && steps < options.most_steps;) {
    const Matrix& fresh = at.derivatives.information;
    const bool is_fresh = !fresh.empty();
    bool exact = false;
    if (is_fresh) {
      ++steps;
      information = Cholesky::of(fresh);
      exact = information.has_value();
      if (!exact) information = damped(fresh, options.sizes);
      if (!information) break;
    }
    at.last_step = information->solve(at.derivatives.score);
    const double length = step_length(at.last_step, at.parameters, options.sizes);
    if (exact && length <= options.tolerance) {
      add(at.parameters, at.last_step);
      at.converged = true;
      break;
    }
    const bool old_serves = planner.old_serves_after(length, is_fresh) && (exact || !is_fresh);
    Vector fall = at.derivatives.score;
    if (!climb(objective, !old_serves, options, at)) {
      if (is_fresh) break;
      at.derivatives = objective(at.parameters, true);
    }
    // A step that was cut short brings a fresh information, so only whole ones are learnt from.
    add(fall, at.derivatives.score, -1);
    information->learn(at.last_step, std::move(fall));
  }
  return at;
}

}  // namespace logitude
