// F(η) = 1 - exp(-exp(η)): the chance of an event in a period whose cumulative hazard is exp(η).
#include <cmath>

#include "family/link.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "family/cloglog.cpp"
#include <hwy/foreach_target.h>
#include "family/link-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace logitude::HWY_NAMESPACE {
namespace {

/// Held where its square still has a value. Any product with the chance of no event is 0 long
/// before.
HWY_INLINE Lanes hazard_of(Lanes eta) {
  return hn::Exp(Doubles(), hn::Clamp(eta, all(-700), all(350)));
}

HWY_INLINE CurveLanes curve(Lanes eta) {
  const Lanes hazard = hazard_of(eta);
  const Lanes complement = hn::Exp(Doubles(), hn::Neg(hazard));
  const Lanes first = hazard * complement;
  const Lanes bend = all(1) - hazard;
  return {hn::Neg(hn::Expm1(Doubles(), hn::Neg(hazard))), complement, first, first * bend,
          first * hn::MulSub(bend, bend, hazard)};
}

HWY_INLINE LikelihoodLanes likelihood(Lanes eta, Lanes outcome) {
  const Lanes hazard = hazard_of(eta);
  const CurveLanes at = curve(eta);
  // Far to the left F underflows, but F / hazard tends to 1.
  const Lanes log_probability =
      hn::IfThenElse(eta < all(0), eta + hn::Log(Doubles(), at.probability / hazard),
                     hn::Log1p(Doubles(), hn::Neg(at.complement)));
  const Lanes score = at.first / at.probability;
  const Lanes curvature = hn::ZeroIfNegative(score * (hazard + (score - all(1))));
  const auto event = outcome > all(0);
  return {hn::IfThenElse(event, log_probability, hn::Neg(hazard)),
          hn::IfThenElse(event, score, hn::Neg(hazard)), hn::IfThenElse(event, curvature, hazard)};
}

LinkKernels kernels() { return {curve_rows<curve>, likelihood_rows<likelihood>}; }

}  // namespace
}  // namespace logitude::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace logitude {

HWY_EXPORT(kernels);

Link cloglog_link() {
  return {.name = "cloglog",
          .title = "Complementary log-log",
          .kernels = HWY_DYNAMIC_DISPATCH(kernels)(),
          .index_of = [](double probability) { return std::log(-std::log1p(-probability)); }};
}

}  // namespace logitude
#endif
