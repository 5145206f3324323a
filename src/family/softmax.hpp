#pragma once

#include "family/likelihood.hpp"
#include "family/response.hpp"

// The multinomial logit's loops over rows. Outcome 0 is the base, whose index is 0, and outcome k
// has `indices[k - 1]`.
namespace logitude {

struct SoftmaxKernels {
  /// Writes an array for each outcome. An index that is not finite gives NaN.
  void (*probabilities)(Arrays indices, std::size_t rows, MutableArrays out);
  /// As Likelihood::evaluate. `scratch` has an array for each outcome.
  double (*likelihood)(const Observed& observed, MutableArrays scratch, const RowDerivatives& out);
  /// As Response::evaluate, given the probabilities at the query's indices.
  void (*respond)(const ResponseQuery& query, Arrays probabilities, const ResponseArrays& out);
};

SoftmaxKernels softmax_kernels();

}  // namespace logitude
