#pragma once

#include "fit/fit.hpp"

namespace logitude {

/// The table "sigma_sensitivity": the derivatives of each odds ratio and each average effect with
/// respect to log σ, and each derivative over its own quantity, which is an elasticity. It is empty
/// for a linear probability model, which has no σ.
Table sigma_sensitivity(const Fit& fit, const Runner& runner);

}  // namespace logitude
