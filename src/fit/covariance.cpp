#include "fit/covariance.hpp"

#include <numeric>

#include "base/message.hpp"
#include "fit/bootstrap.hpp"
#include "fit/case_control.hpp"
#include "fit/clusters.hpp"

namespace logitude {
namespace {

bool is_linear(const Fit& fit) { return fit.specification.family.link().least_squares; }

double residual_degrees(const Fit& fit) {
  return fit.observations - static_cast<double>(fit.parameters.size());
}

double correction_of(const Fit& fit) {
  const double n = fit.observations;
  if (!fit.sampling.strata.empty() || fit.sampling.by_outcome) return 1;
  if (fit.sampling.cluster) return is_linear(fit) ? (n - 1) / residual_degrees(fit) : 1;
  switch (*fit.options().covariance) {
    case Covariance::hc0:
    case Covariance::hc2:
    case Covariance::hc3: return 1;
    case Covariance::hc1: return n / residual_degrees(fit);
    default: return is_linear(fit) ? n / residual_degrees(fit) : n / (n - 1);
  }
}

void describe_clusters(Fit& fit) {
  const Vector& counts = fit.sampling.clusters;
  const double clusters = std::reduce(counts.begin(), counts.end());
  const auto strata = static_cast<double>(counts.size());
  if (is_linear(fit) || !fit.sampling.strata.empty()) {
    fit.description.degrees_of_freedom = clusters - strata;
  }
  note_few_clusters(fit.sampling, fit.notes);
}

}  // namespace

Scores scores_of(const Fit& fit) {
  Scores scores{fit.specification, fit.parameters};
  const Covariance covariance = *fit.options().covariance;
  if (covariance == Covariance::hc2 || covariance == Covariance::hc3) {
    scores.leverage_power = covariance == Covariance::hc2 ? 0.5 : 1;
    scores.inverse_information = fit.inverse_information;
  }
  return scores;
}

void estimate_covariance(Fit& fit, const Runner& runner) {
  if (residual_degrees(fit) <= 0) {
    throw NoAnswerError{
        say("With {} for {}, nothing is left to measure uncertainty with. Remove terms.",
            counted(fit.observations, "row"),
            counted(static_cast<double>(fit.parameters.size()), "coefficient"))};
  }
  fit.correction = correction_of(fit);
  if (is_linear(fit)) fit.description.degrees_of_freedom = residual_degrees(fit);
  if (fit.options().covariance == Covariance::bootstrap) {
    const Sample& sample = fit.specification.sample;
    if (fit.sampling.cluster || !fit.sampling.strata.empty()) {
      const ScoreTotals seen = runner.reduce(ClusterPass{sample, fit.sampling});
      count_clusters(fit.sampling, seen, sample, fit.options(), runner);
      describe_clusters(fit);
    }
    return bootstrap_parameters(fit, runner);
  }
  if (fit.options().covariance == Covariance::nonrobust) {
    const double dispersion = is_linear(fit) ? -2 * fit.log_likelihood / residual_degrees(fit) : 1;
    fit.covariance = dispersion * fit.inverse_information;
    if (fit.sampling.by_outcome) fit.covariance(0, 0) -= variance_fixed_by_design(fit);
    return;
  }
  const ScoreTotals totals = runner.reduce(ScorePass{scores_of(fit), fit.sampling});
  if (fit.sampling.has_units() && !fit.sampling.by_outcome) {
    count_clusters(fit.sampling, totals, fit.specification.sample, fit.options(), runner);
    describe_clusters(fit);
  }
  const std::vector<std::size_t> places = fit.specification.places();
  const Matrix meat = totals.variance(fit.sampling).select(places, places);
  fit.covariance = fit.correction * congruence(meat, fit.inverse_information);
}

}  // namespace logitude
