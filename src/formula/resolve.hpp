#pragma once

#include "data/schema.hpp"
#include "formula/expression.hpp"

namespace logitude {

/// Checks an expression against the data, and makes it ready to evaluate and to do algebra on.
///
/// `I` and `factor` (or `C`) are unwrapped, named arguments and `c(…)` are put in place, and quoted
/// labels and dates become the numbers that the columns hold. Text stays text, so the result is
/// valid for any data with the same kinds of column. Arithmetic on text, or a comparison with a
/// level that the column never has, is a DataError that lists the choices.
Expression resolve(const Expression& expression, const Schema& schema);

/// Likewise, for an expression that must be a condition (or a 0/1 or logical column).
Expression resolve_condition(const Expression& expression, const Schema& schema,
                             std::string_view what);

/// What a resolved expression yields. A column yields its own field; `cut` yields text with its
/// intervals in declared order; a condition yields a number without labels.
Field field_of(const Expression& resolved, const Schema& schema);

/// Whether that field's kind is text, without the cost of listing its levels.
bool is_text(const Expression& resolved, const Schema& schema);

/// Whether the expression is a comparison or a combination of them, and so yields only 0 and 1.
bool is_condition(const Expression& expression);

}  // namespace logitude
