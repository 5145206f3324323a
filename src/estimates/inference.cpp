#include "estimates/inference.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/distributions.hpp"
#include "numeric/linear_algebra.hpp"
#include "numeric/sample_statistics.hpp"

namespace logitude {
namespace {

/// The transform's derivative, given the value before and after it.
double stretch(double value, double shown, Transform transform) {
  switch (transform) {
    case Transform::exp: return shown;
    case Transform::logistic: return shown * transformed(-value, transform);
    case Transform::none: break;
  }
  return 1;
}

}  // namespace

double transformed(double value, Transform transform) {
  switch (transform) {
    case Transform::exp: return std::exp(value);
    case Transform::logistic: return 1 / (1 + std::exp(-value));
    case Transform::none: break;
  }
  return value;
}

Wald::Wald(double level, double degrees_of_freedom)
    : degrees_of_freedom_(degrees_of_freedom),
      critical_(critical_value(level, degrees_of_freedom)) {}

Inference Wald::interval(double value, double variance, Transform transform) const {
  if (std::isnan(value)) return {};
  // Rounding can leave a variance that is truly 0 a little below it.
  const double error = std::sqrt(variance < 0 ? 0 : variance);
  const double shown = transformed(value, transform);
  return {.estimate = shown,
          .std_error = error * stretch(value, shown, transform),
          .ci_low = transformed(value - (critical_ * error), transform),
          .ci_high = transformed(value + (critical_ * error), transform)};
}

Inference Wald::interval_and_test(double value, double variance, Transform transform) const {
  Inference inference = interval(value, variance, transform);
  if (!(variance > 0)) return inference;
  inference.statistic = value / std::sqrt(variance);
  inference.p_value = t_p_value(inference.statistic, degrees_of_freedom_);
  return inference;
}

std::pair<double, double> Wald::fieller(const Joint& joint) const {
  // The ratios r at which a - r b is not significant: a quadratic inequality in r.
  const double a = joint.values[0], b = joint.values[1], t2 = critical_ * critical_;
  const double square = (b * b) - (t2 * joint.covariance(1, 1));
  const double half_linear = (a * b) - (t2 * joint.covariance(0, 1));
  const double constant = (a * a) - (t2 * joint.covariance(0, 0));
  if (square <= 0 && !std::isnan(a)) return {-infinity, infinity};
  const double discriminant = (half_linear * half_linear) - (square * constant);
  const double root = std::sqrt(discriminant < 0 ? 0 : discriminant);
  return {(half_linear - root) / square, (half_linear + root) / square};
}

void take_from_replicates(std::span<const double> replicates, double level, Transform transform,
                          Inference& inference) {
  Vector sorted = finite_values(replicates);
  if (sorted.size() < 2) {
    inference = {.estimate = inference.estimate};
    return;
  }
  std::ranges::sort(sorted);
  inference.ci_low = transformed(percentile(sorted, (1 - level) / 2), transform);
  inference.ci_high = transformed(percentile(sorted, (1 + level) / 2), transform);
  Matrix shown(sorted.size(), 1);
  std::ranges::transform(sorted, shown.data(), [&](double x) { return transformed(x, transform); });
  inference.std_error = std::sqrt(sample_covariance(shown)(0, 0));
}

Test test_all_zero(const Joint& joint) {
  std::vector<std::size_t> usable;
  Vector errors;
  Vector statistics;
  for (std::size_t i = 0; i < joint.values.size(); ++i) {
    if (i < joint.absences.size() && joint.absences[i] == Absence::no_rows) continue;
    if (joint.values[i] == 0 && joint.covariance(i, i) == 0) continue;
    if (std::isnan(joint.values[i]) || !(joint.covariance(i, i) > 0)) return {};
    usable.push_back(i);
    errors.push_back(std::sqrt(joint.covariance(i, i)));
    statistics.push_back(joint.values[i] / errors.back());
  }
  if (usable.empty()) return {};
  Matrix correlation = joint.covariance.select(usable, usable);
  for (std::size_t j = 0; j < usable.size(); ++j) {
    for (std::size_t i = 0; i < usable.size(); ++i) correlation(i, j) /= errors[i] * errors[j];
  }
  const Spectrum spectrum = spectrum_of(correlation);
  Test test{.statistic = 0, .df = 0};
  for (std::size_t j = 0; j < usable.size(); ++j) {
    const double square = std::pow(dot(spectrum.vectors.column(j), statistics), 2);
    if (spectrum.values[j] <= 1e-10 * spectrum.values.back()) {
      // A combination without variance is harmless only if it is 0, as a redundant one is. Leaving
      // out any other would test something else, which would depend on how the model is coded.
      if (square > 1e-8 * dot(statistics, statistics)) return {};
      continue;
    }
    test.statistic += square / spectrum.values[j];
    ++test.df;
  }
  test.p_value = f_p_value(test.statistic / test.df, test.df, joint.degrees_of_freedom);
  return test;
}

}  // namespace logitude
