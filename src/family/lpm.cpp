#include "family/link.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "family/lpm.cpp"
#include <hwy/foreach_target.h>
#include "family/link-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace logitude::HWY_NAMESPACE {
namespace {

HWY_INLINE CurveLanes curve(Lanes eta) { return {eta, all(1) - eta, all(1), all(0), all(0)}; }

HWY_INLINE LikelihoodLanes likelihood(Lanes eta, Lanes outcome) {
  const Lanes residual = outcome - eta;
  return {all(-0.5) * residual * residual, residual, all(1)};
}

LinkKernels kernels() { return {curve_rows<curve>, likelihood_rows<likelihood>}; }

}  // namespace
}  // namespace logitude::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace logitude {

HWY_EXPORT(kernels);

Link lpm_link() {
  return {.name = "lpm",
          .title = "Linear probability model",
          .least_squares = true,
          .kernels = HWY_DYNAMIC_DISPATCH(kernels)(),
          .index_of = [](double p) { return p; }};
}

}  // namespace logitude
#endif
