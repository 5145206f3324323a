#pragma once

#include "fit/fit.hpp"

namespace logitude {

/// Makes the sample's group the unit of a conditional or random-intercept model: its rows are read
/// together, and are one cluster unless there are larger ones. Counts the groups, leaves out those
/// that a conditional model learns nothing from, and refuses data that the model does not suit. If
/// the sample narrows, it must be done again.
void settle_groups(Fit& fit, const Runner& runner);

}  // namespace logitude
