#pragma once

#include <optional>

#include "estimates/inference.hpp"
#include "fit/fit.hpp"

// Two fits to the same rows, of which one may be a special case of the other.
namespace logitude {

/// Whether `full` can give every fit that `reduced` can, and more. That depends on what the columns
/// span and not on how they are written: x is nested in ns(x, 3), and I(a + b) in a + b.
bool is_nested(const Fit& reduced, const Fit& full, const Runner& runner);

/// The least-squares regression of a full index's working columns on a reduced one's.
struct Projection {
  Matrix reduced_inverse;  ///< Of the reduced columns' cross-products.
  Matrix slopes;           ///< Takes the full parameters to the reduced ones nearest to them.
  Matrix residual;         ///< The cross-products of what is left of the full columns.
};

/// One for each index, weighted by the sample's own weights alone.
std::vector<Projection> projections_of(const Fit& reduced, const Fit& full, const Runner& runner);

/// Whether the ratio of likelihoods has its χ² distribution: it needs a true likelihood of
/// independent rows, which is what the model-based covariance assumes too.
bool has_likelihood_ratio_test(const Fit& fit);

/// The test that the reduced model is enough: by the ratio of likelihoods where that holds, and
/// otherwise by Wald's method with the full model's covariance.
Test test_of_nested(const Fit& reduced, const Fit& full, std::span<const Projection> projections);

/// The likelihood-ratio test of a plain model against one that adds a random intercept, and perhaps
/// terms. Nothing if they are not such a pair, or if that test does not hold.
std::optional<Test> test_of_random_intercept(const Fit& reduced, const Fit& full,
                                             const Runner& runner);

}  // namespace logitude
