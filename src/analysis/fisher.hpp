#pragma once

#include <optional>
#include <span>

#include "analysis/counts.hpp"

namespace logitude {

/// Fisher's exact test that all groups have one probability: the chance, given the table's
/// margins, of a table no more likely than this one. Nothing if there are too many to go through,
/// which never happens to two groups of fewer than a thousand million.
std::optional<double> fisher_p_value(std::span<const OutcomeCounts> groups);

}  // namespace logitude
