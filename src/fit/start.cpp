#include "fit/start.hpp"

#include <algorithm>

#include "fit/estimation.hpp"
#include "fit/separation_report.hpp"

namespace logitude {
namespace {

bool has_intercept(const Index& index) {
  const Part& first = index.design.parts.front();
  return first.column == 0 && first.value.is_number(1) && first.codings.empty() &&
         std::ranges::count(index.basis.kept, 0) > 0;
}

Vector binary_fit(const Fit& fit, std::span<const double> start, const Runner& runner) {
  const Specification& specification = fit.specification;
  const Specification binary{
      specification.sample, {specification.family.link_name}, {specification.indices[0]}};
  NewtonOptions options = newton_options(binary);
  options.tolerance = 1e-6;
  options.most_steps = 12;
  Maximum maximum =
      maximise(likelihood_objective(binary, runner), {start.begin(), start.end()}, options);
  if (!maximum.converged) refuse_separation(fit, runner);
  return std::move(maximum.parameters);
}

}  // namespace

Vector start_values(const Fit& fit, const Runner& runner) {
  const Specification& specification = fit.specification;
  const Family& family = specification.family;
  const StartPlan plan = family.traits().start(family, fit.outcome_shares);
  Vector start(specification.parameter_count());
  for (std::size_t a = 0; a < plan.intercepts.size(); ++a) {
    if (!has_intercept(specification.indices[a])) continue;
    start[specification.first_parameter(a)] =
        plan.intercepts[a] - specification.reweighting.sampling_offset();
  }
  if (plan.from_binary_fit) {
    std::ranges::copy(binary_fit(fit, specification.parameters_of(0, start), runner),
                      start.begin());
  }
  return start;
}

}  // namespace logitude
