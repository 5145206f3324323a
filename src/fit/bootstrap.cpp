#include "fit/bootstrap.hpp"

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "base/message.hpp"
#include "base/missing.hpp"
#include "fit/estimation.hpp"
#include "numeric/linear_algebra.hpp"
#include "numeric/sample_statistics.hpp"

namespace logitude {
namespace {

/// Rounding can hide that a resample lacks a level, and leave its coefficient anywhere.
bool determines_every_parameter(const Maximum& maximum, const Fit& fit) {
  const auto factor = Cholesky::of(maximum.derivatives.information);
  if (!factor) return false;
  const Matrix inverse = factor->inverse();
  for (std::size_t j = 0; j < inverse.rows(); ++j) {
    const double usual = fit.inverse_information(j, j);
    if (usual > 0 && inverse(j, j) > 1e9 * usual) return false;
  }
  return true;
}

void report_failures(std::size_t failed, Fit& fit) {
  const std::size_t replicates = *fit.options().replicates;
  fit.description.summary.set("replicates", static_cast<double>(replicates));
  fit.description.summary.set("failed_replicates", static_cast<double>(failed));
  if (failed == 0) return;
  const std::string what =
      say("{} of {} had no estimates, as happens when a resample is separated or lacks a level",
          with_commas(static_cast<double>(failed)),
          counted(static_cast<double>(replicates), "bootstrap replicate"));
  if (2 * failed > replicates || replicates - failed < 2) {
    throw NoAnswerError{
        say("{}, so the rest do not measure the uncertainty. Merge rare levels, "
            "remove terms, or leave out {}.",
            what, option("covariance", "bootstrap"))};
  }
  fit.notes.push_back({"failed-replicates",
                       say("{}. They are left out, so the intervals may be too narrow.", what),
                       true});
}

}  // namespace

void require_room_for_replicates(std::size_t values, const FitOptions& options) {
  constexpr std::size_t most = limits::gradient_entries;
  if (values * *options.replicates <= most) return;
  throw RequestError{
      say("{} in each of {} pass the limit of {} values. Ask for fewer, or lower {}.",
          counted(static_cast<double>(values), "estimate"),
          counted(static_cast<double>(*options.replicates), "replicate"), with_commas(most),
          option("replicates"))};
}

Matrix refit_to_resamples(const Fit& fit, const Resampler& resampler) {
  Specification specification = fit.specification;
  specification.sample = resampler.resampled(fit);
  NewtonOptions options = newton_options(specification);
  // A twentieth of a standard error or less. The last step is taken too, which leaves an error near
  // the square of this, and far below that of drawing only so many replicates.
  options.tolerance = std::min(1e-3, 0.1 / std::sqrt(fit.observations));
  options.most_steps = 30;
  // A standard deviation's sign is arbitrary, and at 0 its score is 0 in any sample.
  const bool ends_in_sd = specification.family.kind == Family::Kind::random_intercept;
  Vector start = fit.parameters;
  if (ends_in_sd) start.back() = std::max(start.back(), 0.5);
  Matrix replicates(fit.parameters.size(), *fit.options().replicates);
  resampler.for_each("Bootstrap", [&](std::size_t replicate, unsigned, const Runner& resample) {
    Maximum found = maximise(likelihood_objective(specification, resample), start, options);
    if (ends_in_sd) found.parameters.back() = std::abs(found.parameters.back());
    if (!found.converged || !determines_every_parameter(found, fit)) {
      std::ranges::fill(found.parameters, missing);
    }
    std::ranges::copy(found.parameters, replicates.column(replicate).begin());
  });
  return replicates;
}

void bootstrap_parameters(Fit& fit, const Runner& runner) {
  require_room_for_replicates(fit.parameters.size(), fit.options());
  fit.replicates = refit_to_resamples(fit, Resampler(fit, runner));
  const Matrix by_parameter = fit.replicates.transposed();
  if (!by_parameter.empty()) {
    report_failures(by_parameter.rows() - finite_values(by_parameter.column(0)).size(), fit);
  }
  fit.covariance = sample_covariance(by_parameter);
  fit.description.degrees_of_freedom = infinity;
}

}  // namespace logitude
