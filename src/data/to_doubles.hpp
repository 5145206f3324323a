#pragma once

#include "logitude/column.hpp"

namespace logitude {

/// Converts `count` of a chunk's values from `first` on. Among `levels`, -1 becomes NaN.
void to_doubles(const Chunk& chunk, std::size_t first, std::size_t count, bool levels, double* out);

}  // namespace logitude
