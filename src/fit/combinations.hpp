#pragma once

#include "formula/formula.hpp"
#include "logitude/options.hpp"

namespace logitude {

/// Refuses, with the reason, options that make no statistical sense together.
void check_combinations(const FitOptions& options, const Expression& outcome, const Terms& terms);

}  // namespace logitude
