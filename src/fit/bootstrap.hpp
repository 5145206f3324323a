#pragma once

#include "fit/resampler.hpp"

namespace logitude {

/// Sets a fit's `replicates`, and its `covariance` from them. Counts the failed ones in the summary
/// and a note, and throws NoAnswerError if most fail.
void bootstrap_parameters(Fit& fit, const Runner& runner);

/// A column of parameters for each resample, NaN where it has no maximum.
Matrix refit_to_resamples(const Fit& fit, const Resampler& resampler);

/// Throws RequestError if so many values in each replicate are too many to keep.
void require_room_for_replicates(std::size_t values, const FitOptions& options);

}  // namespace logitude
