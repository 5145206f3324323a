#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "data/schema.hpp"
#include "formula/expression.hpp"
#include "logitude/resources.hpp"

namespace logitude {

/// An order of the rows in which those of a group stand together. Groups come as they first appear,
/// each with its rows in their own order. A row whose group is missing stands alone.
struct GroupOrder {
  std::vector<std::size_t> rows;  ///< The row at each position. Empty if the data are in order.
  std::vector<std::size_t> ends;  ///< The position after each group.
};

/// Throws DataError if the order does not fit in memory, or if it would jump about spilled columns.
GroupOrder order_by_group(const Expression& group, std::span<const Column> columns,
                          const Schema& schema, const Resources& resources);

}  // namespace logitude
