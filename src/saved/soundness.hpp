#pragma once

#include "fit/fit.hpp"

namespace logitude {

/// Throws Damage unless every position, size and kind in a fit that was read is one that fitting
/// could have given. The passes trust them, and check none.
void check_soundness(const Fit& fit);

}  // namespace logitude
