#pragma once

#include <string>
#include <utility>
#include <vector>

#include "stored_column.hpp"

struct ArrowArrayStream;

// Arrow's C stream interface. Both functions read the stream to its end, and look at no value.
namespace logitude::python {

/// From a stream of one column's chunks.
StoredColumn column_in(ArrowArrayStream& stream);

/// From a stream of record batches: each column, with its name.
std::vector<std::pair<std::string, StoredColumn>> columns_in(ArrowArrayStream& stream);

}  // namespace logitude::python
