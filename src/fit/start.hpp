#pragma once

#include "fit/fit.hpp"

namespace logitude {

/// The parameters at which the model's kind wants the search to begin. The bases must be settled.
Vector start_values(const Fit& fit, const Runner& runner);

}  // namespace logitude
