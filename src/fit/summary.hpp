#pragma once

#include "fit/fit.hpp"

namespace logitude {

/// Fills in the description's summary: the sample's size and how well the model fits.
void summarise(Fit& fit);

}  // namespace logitude
