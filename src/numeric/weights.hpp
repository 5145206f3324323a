#pragma once

#include <cstddef>

namespace logitude {

/// An entry of an array of weights or frequencies, where null stands for ones.
inline double entry_or_one(const double* values, std::size_t i) {
  return values != nullptr ? values[i] : 1;
}

}  // namespace logitude
