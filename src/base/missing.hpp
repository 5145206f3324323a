#pragma once

#include <limits>

namespace logitude {

/// A missing value, or a result that has no estimate.
inline constexpr double missing = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

}  // namespace logitude
