#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "logitude/column.hpp"

namespace logitude {

/// Reads any run of a column's rows as doubles: NaN where missing, a level's position for text.
class ColumnReader {
 public:
  explicit ColumnReader(const Column& column);

  /// The values of rows `first` to `first + count`. They are the column's own if it stores plain
  /// doubles there, and are otherwise written to `scratch`, which has room for `count`.
  const double* read(std::size_t first, std::size_t count, double* scratch) const;
  /// The values of any rows.
  void gather(std::span<const std::size_t> rows, double* out) const;

 private:
  const Column* column_;
  std::vector<std::size_t> ends_;
};

/// A copy of a whole column, as ColumnReader gives it.
std::vector<double> values_of(const Column& column);

}  // namespace logitude
