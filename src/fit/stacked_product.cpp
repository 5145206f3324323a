#include "fit/stacked_product.hpp"

#include "family/likelihood.hpp"

namespace logitude {

StackedProduct::StackedProduct(std::span<const std::size_t> columns) : starts_{0} {
  for (std::size_t a = 0; a < columns.size(); ++a) {
    starts_.push_back(starts_.back() + columns[a]);
    for (std::size_t b = 0; b <= a; ++b) blocks_.emplace_back(columns[a], columns[b]);
  }
}

void StackedProduct::add(BlockMatrices matrices, Arrays weights) {
  for (std::size_t a = 0; a < matrices.size(); ++a) {
    for (std::size_t b = 0; b <= a; ++b) {
      blocks_[index_pair(a, b)].add(*matrices[a], weights[index_pair(a, b)], *matrices[b]);
    }
  }
}

Matrix StackedProduct::take() {
  Matrix whole(starts_.back(), starts_.back());
  for (std::size_t a = 0; a + 1 < starts_.size(); ++a) {
    for (std::size_t b = 0; b <= a; ++b) {
      const Matrix block = blocks_[index_pair(a, b)].take();
      whole.place(starts_[a], starts_[b], block);
      if (a != b) whole.place(starts_[b], starts_[a], block.transposed());
    }
  }
  return whole;
}

}  // namespace logitude
