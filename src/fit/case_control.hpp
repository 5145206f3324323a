#pragma once

#include "fit/fit.hpp"

namespace logitude {

/// Sets up a fit to a case-control sample. With a prevalence, its intercept, averages and
/// variables' means become the population's. Without one, it gives no probabilities.
void specify_case_control(Fit& fit, Census census, const Runner& runner);

/// What the inverse information overstates the intercept's variance by, when the design and not
/// chance decided how many cases there are (Prentice and Pyke, 1979).
double variance_fixed_by_design(const Fit& fit);

}  // namespace logitude
