#pragma once

#include <span>
#include <vector>

#include "numeric/matrix.hpp"

namespace logitude {

/// A column that is `multiple` times the product of two others, which may be the same one.
struct ProductCandidate {
  std::size_t first = 0;
  std::size_t second = 0;
  double multiple = 1;
};

/// The products of two other columns that `columns[target]` follows closely, and far more closely
/// than it follows any weighted sum of the two. It takes p log p steps for p columns.
std::vector<ProductCandidate> screen_products(std::span<const Vector> columns, std::size_t target);

}  // namespace logitude
