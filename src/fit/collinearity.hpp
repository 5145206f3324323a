#pragma once

#include "fit/fit.hpp"

namespace logitude {

/// Marks the coefficients that the working bases dropped, and says in a note what explains each.
void report_dropped(Fit& fit);

}  // namespace logitude
