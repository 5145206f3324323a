#pragma once

#include "data/schema.hpp"

namespace logitude {

/// Makes a column hold what a model's column held when it was fitted. A file shows a column's kind
/// only through its values, so a few rows of "1", "2" and "3+" may read as numbers, and labelled
/// codes may come as their labels. Throws DataError if the values cannot mean the same.
void conform(Column& column, const Field& fitted);
/// Likewise, if `fitted` has a field of its name.
void conform(Column& column, const Schema& fitted);

}  // namespace logitude
