#include "design/design.hpp"

#include <algorithm>

#include "formula/algebra.hpp"

namespace logitude {
namespace {

/// `part` with `variable` at `value`. A factor that this fixes only moves the part's column.
Part substituted(const Part& part, const Expression& variable, const Expression& value,
                 std::span<const Factor> factors) {
  Part result{substitute(part.value, variable, value), part.column};
  for (Part::Coding coding : part.codings) {
    coding.expression = substitute(coding.expression, variable, value);
    if (!coding.expression.is_constant()) {
      result.codings.push_back(std::move(coding));
      continue;
    }
    const std::vector<Expression>& levels = factors[coding.factor].levels;
    const auto level = std::ranges::find(levels, coding.expression);
    if (level == levels.end()) return {Expression::number(1), unknown_column};
    if (level == levels.begin() && coding.skips_reference) return {Expression::number(0)};
    const auto position = static_cast<std::int32_t>(level - levels.begin());
    result.column += coding.stride * (coding.skips_reference ? position - 1 : position);
  }
  return result;
}

}  // namespace

bool Part::depends_on(const Expression& variable) const {
  return contains(value, variable) ||
         std::ranges::any_of(codings, [&](auto& by) { return contains(by.expression, variable); });
}

std::vector<std::int32_t> Design::columns_of(const Part& part) const {
  std::vector<std::int32_t> reached{part.column};
  for (const Part::Coding& coding : part.codings) {
    const std::size_t count =
        factors[coding.factor].levels.size() - (coding.skips_reference ? 1 : 0);
    std::vector<std::int32_t> wider;
    for (std::size_t level = 0; level < count; ++level) {
      for (const std::int32_t column : reached) {
        wider.push_back(column + (coding.stride * static_cast<std::int32_t>(level)));
      }
    }
    reached = std::move(wider);
  }
  return reached;
}

std::vector<Part> Design::with(std::vector<Part> some, const Scenario& scenario) const {
  for (const Substitution& substitution : scenario) {
    std::vector<Part> rewritten;
    for (Part& part : some) {
      if (!part.depends_on(substitution.variable)) {
        rewritten.push_back(std::move(part));
        continue;
      }
      for (std::size_t i = 0; i < substitution.values.size(); ++i) {
        Part one = substituted(part, substitution.variable, substitution.values[i], factors);
        one.value = Expression::number(substitution.shares[i]) * std::move(one.value);
        if (!one.value.is_number(0)) rewritten.push_back(std::move(one));
      }
    }
    some = std::move(rewritten);
  }
  return some;
}

std::vector<Part> derivative(std::span<const Part> parts, const Expression& variable) {
  std::vector<Part> result;
  for (const Part& part : parts) {
    if (!contains(part.value, variable)) continue;
    Expression slope = derivative(part.value, variable);
    if (!slope.is_number(0)) result.push_back({std::move(slope), part.column, part.codings});
  }
  return result;
}

}  // namespace logitude
