#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace logitude::kernel {

/// out = table[value - origin], or -1 where that is not a whole number within the table.
void look_up(const double* values, double origin, std::span<const std::int32_t> table,
             std::size_t rows, std::int32_t* out);

}  // namespace logitude::kernel
