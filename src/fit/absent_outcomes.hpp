#pragma once

#include "fit/fit.hpp"

namespace logitude {

/// Explains a multinomial model that has no maximum, if some outcome never occurs at some level of
/// a variable, by throwing NoAnswerError. Otherwise returns.
void refuse_absent_outcomes(const Fit& fit, const Runner& runner);

}  // namespace logitude
