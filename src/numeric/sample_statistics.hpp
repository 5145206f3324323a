#pragma once

#include <span>

#include "numeric/matrix.hpp"

namespace logitude {

Vector finite_values(std::span<const double> values);

/// Of the columns, over the rows where all are finite. A column that is finite nowhere is set aside
/// and gets 0; with fewer than two rows the others get NaN.
Matrix sample_covariance(const Matrix& columns);

/// The (n + 1)pth of n sorted values, interpolated between neighbours and held within the ends.
double percentile(std::span<const double> sorted, double probability);

}  // namespace logitude
