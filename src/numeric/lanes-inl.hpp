// Included once for each vector width, so the guard toggles as Highway asks.
#if defined(LOGITUDE_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LOGITUDE_LANES_INL
#undef LOGITUDE_LANES_INL
#else
#define LOGITUDE_LANES_INL
#endif

#include <cstddef>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace logitude::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::CappedTag<double, 8>;
using Lanes = hn::Vec<Doubles>;
inline constexpr std::size_t lanes = hn::MaxLanes(Doubles());

HWY_INLINE Lanes all(double value) { return hn::Set(Doubles(), value); }
HWY_INLINE double total(Lanes values) { return hn::ReduceSum(Doubles(), values); }

/// A whole vector of rows.
struct Full {
  static constexpr std::size_t count = lanes;
  std::size_t first;
  HWY_INLINE Lanes load(const double* array) const { return hn::LoadU(Doubles(), array + first); }
  HWY_INLINE Lanes load_or(Lanes /*filler*/, const double* array) const { return load(array); }
  HWY_INLINE void store(Lanes values, double* array) const {
    hn::StoreU(values, Doubles(), array + first);
  }
};

/// The last few rows. The lanes beyond them load as 0.
struct Partial {
  std::size_t first;
  std::size_t count;
  HWY_INLINE Lanes load(const double* array) const {
    return hn::LoadN(Doubles(), array + first, count);
  }
  HWY_INLINE Lanes load_or(Lanes filler, const double* array) const {
    return hn::LoadNOr(filler, Doubles(), array + first, count);
  }
  HWY_INLINE void store(Lanes values, double* array) const {
    hn::StoreN(values, Doubles(), array + first, count);
  }
};

/// Calls `body` with a Full for each vector of `rows`, and with a Partial for any remainder.
template <class Body>
HWY_INLINE HWY_FLATTEN void for_lanes(std::size_t rows, const Body& body) {
  std::size_t first = 0;
  for (; first + lanes <= rows; first += lanes) body(Full{first});
  if (first < rows) body(Partial{first, rows - first});
}

}  // namespace logitude::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
