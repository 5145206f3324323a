#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "data/schema.hpp"
#include "formula/expression.hpp"

// What a condition says of rows that have not been read.
namespace logitude {

/// Those of the conditions that `&` joins in `text` which need no column outside `schema`,
/// resolved.
std::vector<Expression> conditions_within(const std::string& text, const Schema& schema);

struct ValueRange {
  double low = 0;
  double high = 0;
};

/// Gives the least and the greatest of a column's values, if they are known and none is missing.
using RangeOf = std::function<std::optional<ValueRange>(const std::string& column)>;

/// False only if no values in the columns' ranges could meet the condition.
bool may_hold(const Expression& resolved, const RangeOf& range_of);

}  // namespace logitude
