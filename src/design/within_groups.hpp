#pragma once

#include <cstdint>
#include <span>

#include "design/block_matrix.hpp"

namespace logitude {

/// Takes each group's mean out of a design's columns, for one thread.
class WithinGroups {
 public:
  explicit WithinGroups(std::size_t columns) : columns_(columns) {}

  /// A dense entry for each column and for the offset, valid until the next call. Column 0, the
  /// constant, stays as it is. A column that is constant in a group is exactly 0 there.
  const BlockMatrix& centre(const BlockMatrix& x, std::span<const std::uint32_t> group_ends);

 private:
  std::size_t columns_;
  Panel values_;
  BlockMatrix centred_;
};

}  // namespace logitude
