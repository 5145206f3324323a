#pragma once

#include "fit/fit.hpp"

// Fitting a σ that depends on terms. Only the shape of the link tells σ from the coefficients, so
// the likelihood is often nearly flat, and sometimes has no maximum.
namespace logitude {

/// The maximum, from `start` at the fit with one σ for all. Adds a note if σ is weakly identified,
/// and throws NoAnswerError if it is not identified at all. Other starts are tried on every
/// `thinning`th block of rows.
Vector search_with_sigma(Fit& fit, const Vector& start, std::size_t thinning, const Runner& runner);

}  // namespace logitude
