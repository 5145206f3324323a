#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formula/expression.hpp"

namespace logitude {

/// A formula as typed, before the data have said what its `.` stands for.
struct Formula {
  Expression outcome;  ///< A column, a condition or `cbind(events, others)`.
  Expression right_side;
};

Formula parse_formula(std::string_view text);
/// A right side alone, as `--sigma` takes it. A leading `~` is allowed.
Expression parse_right_side(std::string_view text, std::string_view what);

bool has_dot(const Expression& right_side);
/// Adds the columns that the right side names, those that it removes too; `.` is not one.
void collect_columns(const Expression& right_side, std::vector<std::string>& names);

/// The components that are multiplied in one term: `log(x):g` has `log(x)` and `g`.
using Term = std::vector<Expression>;

/// A right side with its operators worked out by R's rules.
struct Terms {
  bool intercept = true;
  /// Main effects first, then two-way interactions and so on, each in order of appearance. Within
  /// a term, components are in the order of their first appearance in the formula.
  std::vector<Term> terms;
  std::vector<Expression> offsets;             ///< The arguments of `offset`.
  std::optional<Expression> random_intercept;  ///< The `id` of `(1 | id)`.
};

/// `dot` lists the columns that `.` stands for.
Terms expand(const Expression& right_side, std::span<const std::string> dot);

}  // namespace logitude
