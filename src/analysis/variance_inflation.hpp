#pragma once

#include "fit/fit.hpp"

namespace logitude {

/// The table "collinearity": for each coefficient of the first index, how many times larger its
/// variance is than if its column were uncorrelated with the others ("vif"). Rows count as they do
/// in the information, as in Fox and Monette (1992).
Table variance_inflation(const Fit& fit);

}  // namespace logitude
