#pragma once

#include "fit/fit.hpp"

namespace logitude {

/// `estimate_parameters` for a random intercept. It also settles the number of quadrature points.
void estimate_with_random_intercept(Fit& fit, const Runner& runner);

/// The variance of the latent error whose distribution function is the link's curve.
double latent_variance(const Link& link);

}  // namespace logitude
