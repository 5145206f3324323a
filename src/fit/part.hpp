#pragma once

#include "fit/fit.hpp"

namespace logitude {

/// A specified model, narrowed to the rows that meet `condition` and ready to be estimated. Its
/// levels, knots, means and standard deviations stay the whole's, so that parts compare.
Fit part_of(const Fit& whole, const Expression& condition, const Runner& runner);

/// Gives a specified model what estimates that span its parts need: its clusters, and its counts.
void describe_whole(Fit& whole, const Runner& runner);

}  // namespace logitude
