#pragma once

#include "fit/fit.hpp"

namespace logitude {

/// Sets `covariance` and the degrees of freedom, by Stata's conventions.
void estimate_covariance(Fit& fit, const Runner& runner);

/// The scores that a fit's sandwich is made of.
Scores scores_of(const Fit& fit);

}  // namespace logitude
