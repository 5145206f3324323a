#pragma once

#include "fit/fit.hpp"

namespace logitude {

/// The one table "jacobian": a row for each effect or prediction of `margins_of`, and a column for
/// each coefficient, which holds the derivatives of the estimates as they are shown.
Result jacobian_of(const Fit& fit, Verb verb, const MarginOptions& options, const Runner& runner);

}  // namespace logitude
