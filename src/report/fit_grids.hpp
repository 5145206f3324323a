#pragma once

#include <vector>

#include "report/layout.hpp"
#include "report/wording.hpp"

namespace logitude {

/// A line for each variable, with its effect, odds ratio and coefficient side by side; then the
/// terms that do not stand for a variable alone.
std::vector<Grid> fit_grids(const Wording& words);

}  // namespace logitude
