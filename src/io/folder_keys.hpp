#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "logitude/column.hpp"

namespace logitude {

/// For each key of the `key=value` folders, a column of text with a row for each path. `shared`
/// characters at the start of each lead to the data, and are not part of them. Throws DataError
/// unless all have the same keys.
std::vector<Column> key_columns(const std::vector<std::string>& paths, std::size_t shared);

}  // namespace logitude
