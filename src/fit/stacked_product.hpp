#pragma once

#include <span>
#include <vector>

#include "design/products.hpp"

namespace logitude {

/// The matrices of a model's indices on one block.
using BlockMatrices = std::span<const BlockMatrix* const>;

/// The symmetric matrix whose blocks are Xa' Wab Xb, for several matrices side by side.
class StackedProduct {
 public:
  /// Each matrix's number of columns.
  explicit StackedProduct(std::span<const std::size_t> columns);

  /// `weights` has one array for each `index_pair`.
  void add(BlockMatrices matrices, Arrays weights);
  /// The sum so far. It starts again from 0.
  Matrix take();

 private:
  std::vector<std::size_t> starts_;
  std::vector<CrossProduct> blocks_;
};

}  // namespace logitude
