#pragma once

#include <cstddef>
#include <string_view>

namespace logitude {

/// Where a link's curve F goes, for each row. A null array is not wanted.
struct CurveArrays {
  double* probability = nullptr;
  double* complement = nullptr;  ///< 1 - F, with all its digits.
  double* first = nullptr;       ///< Derivatives of F.
  double* second = nullptr;
  double* third = nullptr;
};

/// Where the log-likelihood of each row goes, unweighted. A null array is not wanted.
struct LikelihoodArrays {
  double* value = nullptr;
  double* score = nullptr;      ///< Its derivative in the index.
  double* curvature = nullptr;  ///< Minus its second derivative.
};

/// An index that is not finite gives NaN.
struct LinkKernels {
  void (*curve)(const double* index, std::size_t rows, const CurveArrays& out) = nullptr;
  void (*likelihood)(const double* index, const double* outcome, std::size_t rows,
                     const LikelihoodArrays& out) = nullptr;
};

/// How an index becomes the probability of a yes/no outcome.
struct Link {
  std::string_view name;
  std::string_view title;
  bool gives_odds_ratios = false;
  bool least_squares = false;  ///< The "likelihood" is minus half the squared residual.
  LinkKernels kernels;
  double (*index_of)(double probability) = nullptr;
};

}  // namespace logitude
