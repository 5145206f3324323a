#include <cmath>

#include "family/link.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "family/logit.cpp"
#include <hwy/foreach_target.h>
#include "family/link-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace logitude::HWY_NAMESPACE {
namespace {

// 1 - p loses every digit once p rounds to 1, so both tails come from exp(-|eta|).
HWY_INLINE Lanes smaller_odds(Lanes eta) { return exp_of_negative(hn::Neg(hn::Abs(eta))); }

HWY_INLINE CurveLanes logistic(Lanes eta, Lanes odds) {
  const Lanes larger = all(1) / (all(1) + odds);
  const Lanes smaller = odds * larger;
  const auto positive = eta > all(0);
  const Lanes p = hn::IfThenElse(positive, larger, smaller);
  const Lanes q = hn::IfThenElse(positive, smaller, larger);
  const Lanes density = p * q;
  return {p, q, density, density * (q - p), density * hn::NegMulAdd(all(6), density, all(1))};
}

HWY_INLINE CurveLanes curve(Lanes eta) { return logistic(eta, smaller_odds(eta)); }

HWY_INLINE LikelihoodLanes likelihood(Lanes eta, Lanes outcome) {
  const Lanes odds = smaller_odds(eta);
  const CurveLanes at = logistic(eta, odds);
  const auto event = outcome > all(0);
  const Lanes toward_outcome = hn::IfThenElse(event, eta, hn::Neg(eta));
  return {hn::Min(toward_outcome, all(0)) - log1p_of_fraction(odds),
          hn::IfThenElse(event, at.complement, hn::Neg(at.probability)), at.first};
}

LinkKernels kernels() { return {curve_rows<curve>, likelihood_rows<likelihood>}; }

}  // namespace
}  // namespace logitude::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace logitude {

HWY_EXPORT(kernels);

Link logit_link() {
  return {.name = "logit",
          .title = "Logit",
          .gives_odds_ratios = true,
          .kernels = HWY_DYNAMIC_DISPATCH(kernels)(),
          .index_of = [](double p) { return std::log(p / (1 - p)); }};
}

}  // namespace logitude
#endif
