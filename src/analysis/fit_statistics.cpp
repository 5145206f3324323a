#include "analysis/fit_statistics.hpp"

#include <cmath>

namespace logitude {

void add_information_criteria(const Fit& fit, Summary& summary) {
  if (fit.specification.sample.weight) return;
  const double deviance = -2 * summary["log_likelihood"];
  const auto parameters = static_cast<double>(fit.parameters.size());
  summary.set("aic", deviance + (2 * parameters));
  summary.set("bic", deviance + (std::log(fit.observations) * parameters));
}

void add_pseudo_r2_family(const Fit& fit, Summary& summary) {
  if (std::isnan(summary["pseudo_r2"])) return;
  const double fitted = summary["log_likelihood"] / fit.weight;
  const double null = fitted / (1 - summary["pseudo_r2"]);
  const double cox_snell = -std::expm1(2 * (null - fitted));
  summary.set("cox_snell_r2", cox_snell);
  summary.set("nagelkerke_r2", cox_snell / -std::expm1(2 * null));
}

}  // namespace logitude
