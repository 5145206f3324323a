#pragma once

#include <algorithm>
#include <string>

#include "logitude/table.hpp"

namespace logitude {

/// A column's name in a format with no nesting, where `by` or `at` may need telling apart.
inline std::string flat_name(const Table::Series& column, const Table& table) {
  using Series = Table::Series;
  if (column.group == Series::Group::none ||
      std::ranges::count(table.columns(), column.name, &Series::name) == 1) {
    return column.name;
  }
  return (column.group == Series::Group::by ? "by_" : "at_") + column.name;
}

}  // namespace logitude
