#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "logitude/column.hpp"
#include "logitude/resources.hpp"

namespace logitude::python {

/// A hash of each column's values, in their order. It does not depend on the other columns.
std::vector<std::uint64_t> fingerprints(std::span<const Column> columns,
                                        const Resources& resources);

}  // namespace logitude::python
