#pragma once

#include "data/stored_text.hpp"
#include "logitude/column.hpp"

namespace logitude {

/// Turns a column as it is stored into what it means, by the same rules for every source: applies
/// the codes for missing, and tells numbers, dates and logical values from levels. Throws DataError
/// for a value that does not fit the others, or that could be read in two ways.
void interpret(Column& column, const ColumnContext& context);

}  // namespace logitude
