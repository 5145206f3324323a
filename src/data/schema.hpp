#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "logitude/column.hpp"

namespace logitude {

/// The fields of the columns that were loaded. A column is known by its position here.
using Schema = std::vector<Field>;

Schema schema_of(std::span<const Column> columns);

/// The position of the field with exactly this name. Throws DataError if there is none.
std::size_t position_of(std::string_view name, const Schema& schema);

/// The columns of a few hundred rows, as ColumnReader gives them. Small enough to stay in cache.
class Block {
 public:
  Block() = default;
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;
  virtual ~Block() = default;

  [[nodiscard]] virtual std::size_t size() const = 0;
  /// The values of the column at `position` in the schema. They last until the block moves on.
  virtual const double* column(std::size_t position) = 0;
};

}  // namespace logitude
