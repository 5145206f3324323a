#pragma once

#include <vector>

#include "report/layout.hpp"
#include "report/wording.hpp"

namespace logitude {

/// The journal layout: a column for each model, standard errors in parentheses, and fit statistics
/// and notes below. The comparisons between the models follow in grids of their own.
std::vector<Grid> compare_grids(const Wording& words);

}  // namespace logitude
