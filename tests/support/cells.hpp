#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "base/message.hpp"
#include "data/calendar.hpp"
#include "data/column_reader.hpp"

namespace logitude::testing {

/// A column on one line, with text in quotes and _ for a missing value: "1.5 _ 3", "'a' 'b' _".
inline std::string cells(const Column& column) {
  std::vector<std::string> shown;
  for (const double value : values_of(column)) {
    if (std::isnan(value)) {
      shown.emplace_back("_");
    } else if (column.field.kind == Field::Kind::text) {
      shown.push_back("'" + column.field.levels.at(static_cast<std::size_t>(value)) + "'");
    } else {
      shown.push_back(column.field.kind == Field::Kind::date ? iso_date(value)
                                                             : number_text(value));
    }
  }
  return joined(shown, " ");
}

/// Likewise for several: "x: 1 2; g: 'a' 'b'".
inline std::string cells(const std::vector<Column>& columns) {
  std::vector<std::string> shown;
  for (const Column& column : columns) shown.push_back(column.field.name + ": " + cells(column));
  return joined(shown, "; ");
}

}  // namespace logitude::testing
