// Included once for each vector width, so the guard toggles as Highway asks.
#if defined(LOGITUDE_LINK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LOGITUDE_LINK_INL
#undef LOGITUDE_LINK_INL
#else
#define LOGITUDE_LINK_INL
#endif

#include <hwy/contrib/math/math-inl.h>

#include "family/link.hpp"
#include "numeric/exponential-inl.hpp"

// A link writes its formulas for one vector of rows. These loops make its kernels from them.
HWY_BEFORE_NAMESPACE();
namespace logitude::HWY_NAMESPACE {

struct CurveLanes {
  Lanes probability, complement, first, second, third;
};

struct LikelihoodLanes {
  Lanes value, score, curvature;
};

/// Stores a wanted result. Highway's exp and log turn NaN into numbers, so this puts it back.
template <class At>
HWY_INLINE void store_result(At at, Lanes index, Lanes result, double* array) {
  if (array != nullptr) at.store(hn::MulAdd(index, all(0), result), array);
}

template <CurveLanes (*formula)(Lanes)>
void curve_rows(const double* index, std::size_t rows, const CurveArrays& arrays) {
  const CurveArrays out = arrays;
  for_lanes(rows, [&](auto at) HWY_ATTR {
    const Lanes eta = at.load(index);
    const CurveLanes curve = formula(eta);
    store_result(at, eta, curve.probability, out.probability);
    store_result(at, eta, curve.complement, out.complement);
    store_result(at, eta, curve.first, out.first);
    store_result(at, eta, curve.second, out.second);
    store_result(at, eta, curve.third, out.third);
  });
}

template <LikelihoodLanes (*formula)(Lanes, Lanes)>
void likelihood_rows(const double* index, const double* outcome, std::size_t rows,
                     const LikelihoodArrays& arrays) {
  const LikelihoodArrays out = arrays;
  for_lanes(rows, [&](auto at) HWY_ATTR {
    const Lanes eta = at.load(index);
    const LikelihoodLanes row = formula(eta, at.load(outcome));
    store_result(at, eta, row.value, out.value);
    store_result(at, eta, row.score, out.score);
    store_result(at, eta, row.curvature, out.curvature);
  });
}

}  // namespace logitude::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
