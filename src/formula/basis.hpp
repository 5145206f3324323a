#pragma once

#include <optional>
#include <span>
#include <vector>

#include "formula/expression.hpp"

namespace logitude {

/// A component that stands for several columns, which depend on the data.
struct BasisCall {
  enum class Kind { orthogonal_polynomial, raw_polynomial, natural_spline };

  Kind kind = Kind::orthogonal_polynomial;
  Expression argument;
  std::size_t columns = 0;    ///< The degree, or the degrees of freedom.
  std::vector<double> knots;  ///< The inner ones, if `ns(x, knots = c(…))` gave them.
};

/// Reads `poly(x, 3)`, `poly(x, degree = 3, raw = TRUE)`, `ns(x, 4)`, `ns(x, df = 4)` or
/// `ns(x, knots = c(30, 50))`. Nothing for any other expression.
std::optional<BasisCall> as_basis_call(const Expression& component);

/// The columns of R's `poly`, of degree 1 to `means.size()`, from the three-term recurrence
/// p[d+1] = (x - means[d]) p[d] - (norms[d] / norms[d-1]) p[d-1] with p[0] = 1. `norms[d]` is the
/// sum of squares of p[d], and there is one more of them than of `means`. Column d is
/// p[d] / sqrt(norms[d]).
std::vector<Expression> orthogonal_polynomials(const Expression& x, std::span<const double> means,
                                               std::span<const double> norms);

/// The columns of R's `ns`, which are linear beyond the outer two of the increasing `knots`.
/// There is one column fewer than there are knots.
std::vector<Expression> natural_splines(const Expression& x, std::span<const double> knots);

}  // namespace logitude
