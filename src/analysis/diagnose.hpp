#pragma once

#include "fit/fit.hpp"

namespace logitude {

/// The result of `diagnose`, but for its sentences. It has the checks that suit the kind of model.
Result diagnosis_of(const Fit& fit, const Runner& runner);

}  // namespace logitude
