#include <numbers>

#include "family/link.hpp"
#include "numeric/distributions.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "family/probit.cpp"
#include <hwy/foreach_target.h>
#include "family/link-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace logitude::HWY_NAMESPACE {
namespace {

/// Φ(-z) / φ(z) for z ≥ 0, to the last digit or two however far out z lies.
HWY_INLINE Lanes mills_ratio(Lanes z) {
  // (1 + z) times the ratio is smooth and close to 1 in (z - 5) / (z + 5), which spans [-1, 1).
  // This polynomial interpolates it at 24 Chebyshev nodes; the highest power comes first.
  constexpr double coefficients[] = {
      -9.99802240829343e-10,   -7.077031841982677e-10, 1.1281645525139734e-08,
      9.094218432472913e-09,   -7.821049220473805e-08, -6.589393318333421e-08,
      4.92889412763629e-07,    3.2054886338682205e-07, -3.2780889332747656e-06,
      -1.7633721137504215e-07, 2.2710081536644496e-05, -2.4805835828998953e-05,
      -0.00013437445842160464, 0.00045704392266072,    1.9530682704042314e-05,
      -0.0042012903289861386,  0.016348231274349995,   -0.03802659218586716,
      0.06150504584074597,     -0.06617760077909461,   0.02507217930161715,
      0.07778159886873764,     -0.2294875382521129,    1.1568486282918946};
  const Lanes position = (z - all(5)) / (z + all(5));
  Lanes sum = all(0);
  HWY_UNROLL(24)
  for (const double coefficient : coefficients) sum = hn::MulAdd(sum, position, all(coefficient));
  return sum / (all(1) + z);
}

constexpr double density_at_zero = std::numbers::inv_sqrtpi / std::numbers::sqrt2;

HWY_INLINE Lanes density_of(Lanes z) {
  return all(density_at_zero) * exp_of_negative(all(-0.5) * z * z);
}

HWY_INLINE CurveLanes curve(Lanes eta) {
  const Lanes density = density_of(eta);
  const Lanes smaller = density * mills_ratio(hn::Abs(eta));
  const Lanes larger = all(1) - smaller;
  const auto positive = eta > all(0);
  const Lanes second = hn::Neg(eta * density);
  return {hn::IfThenElse(positive, larger, smaller), hn::IfThenElse(positive, smaller, larger),
          density, second, hn::Neg(hn::MulAdd(eta, second, density))};
}

HWY_INLINE LikelihoodLanes likelihood(Lanes eta, Lanes outcome) {
  const Lanes sign = hn::IfThenElse(outcome > all(0), all(1), all(-1));
  const Lanes z = sign * eta;
  const Lanes density = density_of(z);
  const Lanes ratio = mills_ratio(hn::Abs(z));
  // On the wrong side Φ(z) underflows, but its logarithm and φ/Φ come from the ratio alone.
  const auto wrong_side = z < all(0);
  const Lanes factor =
      hn::IfThenElse(wrong_side, all(density_at_zero) * ratio, all(1) - (density * ratio));
  const Lanes hazard = hn::IfThenElse(wrong_side, all(density_at_zero), density) / factor;
  const Lanes exponent = hn::IfThenElseZero(wrong_side, all(-0.5) * z * z);
  return {hn::Log(Doubles(), factor) + exponent, sign * hazard, hazard * (hazard + z)};
}

LinkKernels kernels() { return {curve_rows<curve>, likelihood_rows<likelihood>}; }

}  // namespace
}  // namespace logitude::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace logitude {

HWY_EXPORT(kernels);

Link probit_link() {
  return {.name = "probit",
          .title = "Probit",
          .kernels = HWY_DYNAMIC_DISPATCH(kernels)(),
          .index_of = normal_quantile};
}

}  // namespace logitude
#endif
