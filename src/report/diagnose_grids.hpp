#pragma once

#include <vector>

#include "report/layout.hpp"
#include "report/wording.hpp"

namespace logitude {

/// The tables of `diagnose`, each with a note on how to read it.
std::vector<Grid> diagnose_grids(const Wording& words);

}  // namespace logitude
