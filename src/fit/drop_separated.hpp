#pragma once

#include "fit/fit.hpp"

namespace logitude {

/// `fit_model`, on the rows whose outcome is not predicted perfectly. A note
/// says what went. Throws SeparationError if that is every row.
Fit fit_without_separated(ModelRequest request, const Runner& runner);

}  // namespace logitude
