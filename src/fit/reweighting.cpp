#include "fit/reweighting.hpp"

#include <cmath>

#include "formula/algebra.hpp"

namespace logitude {

Reweighting Reweighting::to(double prevalence, double rate) {
  return {prevalence / rate, (1 - prevalence) / (1 - rate)};
}

double Reweighting::sampling_offset() const { return std::log(control_weight / case_weight); }

Sample Reweighting::of(Sample sample) const {
  if (!applies()) return sample;
  const Expression& cases = sample.outcome;
  const Expression controls = sample.non_events.value_or(Expression::number(1) - cases);
  Expression weight =
      (Expression::number(case_weight) * cases) + (Expression::number(control_weight) * controls);
  if (sample.non_events) weight = weight / (cases + controls);
  sample.weight = sample.weight ? *sample.weight * weight : weight;
  return sample;
}

}  // namespace logitude
