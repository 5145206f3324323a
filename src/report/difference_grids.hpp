#pragma once

#include <vector>

#include "report/layout.hpp"
#include "report/wording.hpp"

namespace logitude {

/// The grids for one of the tables that follow a comparison's side-by-side table.
std::vector<Grid> difference_grids(const Table& table, const Wording& words);

}  // namespace logitude
