#pragma once

#include <string_view>

#include "formula/expression.hpp"

namespace logitude {

/// Parses a condition, a variable or an expression for `test`. A RequestError points at the fault,
/// and calls the text `what`: "the formula", or an `option`.
Expression parse_expression(std::string_view text, std::string_view what);

}  // namespace logitude
