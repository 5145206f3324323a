#pragma once

#include <vector>

#include "design/predictors.hpp"

namespace logitude {

/// The columns of a `poly` or `ns` component, fitted to the sample's values. Frequencies count as
/// repeated rows; sampling weights, as in R, do not move the knots.
std::vector<Expression> curve_columns(const Component& component, const Census& census,
                                      const Runner& runner);

}  // namespace logitude
