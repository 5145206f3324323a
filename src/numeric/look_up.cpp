#include "numeric/look_up.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/look_up.cpp"
#include <hwy/foreach_target.h>
#include "numeric/lanes-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace logitude::HWY_NAMESPACE {
namespace {

void look_up(const double* values, double origin, std::span<const std::int32_t> table,
             std::size_t rows, std::int32_t* out) {
  const hn::Rebind<std::int32_t, Doubles> integers;
  const Lanes size = all(static_cast<double>(table.size()));
  for_lanes(rows, [&](auto at) HWY_ATTR {
    const Lanes place = at.load(values) - all(origin);
    const auto listed = hn::And(hn::And(place >= all(0), place < size), place == hn::Round(place));
    hn::StoreN(hn::DemoteInRangeTo(integers, hn::IfThenElse(listed, place, all(-1))), integers,
               out + at.first, at.count);
  });
  for (std::size_t i = 0; i < rows; ++i) out[i] = out[i] < 0 ? -1 : table[out[i]];
}

}  // namespace
}  // namespace logitude::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace logitude {

HWY_EXPORT(look_up);

void kernel::look_up(const double* values, double origin, std::span<const std::int32_t> table,
                     std::size_t rows, std::int32_t* out) {
  HWY_DYNAMIC_DISPATCH(look_up)(values, origin, table, rows, out);
}

}  // namespace logitude
#endif
