#pragma once

#include <string>
#include <vector>

#include "report/layout.hpp"
#include "report/wording.hpp"

namespace logitude {

/// The groups, each level's measures side by side, and the tests.
std::vector<Grid> crosstab_grids(const Wording& words);

std::vector<std::string> crosstab_sentences(const Wording& words);

}  // namespace logitude
