#pragma once

#include <span>
#include <string>
#include <vector>

#include "design/census.hpp"
#include "design/level.hpp"

namespace logitude {

/// Something that a question can move or set: a column, or a recoding such as `cut(age, …)`.
struct Variable {
  enum class Kind { continuous, two_valued, factor };

  std::string name;
  Expression expression;
  Field field;
  Kind kind = Kind::continuous;
  std::vector<Level> levels;  ///< Unless it is continuous. The reference comes first.
  double mean = 0;
  double standard_deviation = 0;
  double low = 0;
  double high = 0;
  /// False for a column that is only in an offset or behind a recoding. It can still be set.
  bool has_effect = true;
};

/// How many distinct values to tally of a number that is not known to be a factor.
inline constexpr std::size_t few_values = 8;

/// `named` as the census found it, with its levels in their own order.
Variable observed_variable(const Named& named, bool as_factor, const Census& census,
                           const Schema& schema);

/// Moves the level that the user typed to the front.
void set_reference(Variable& variable, std::string_view typed);

/// The position of the variable that a user means. The error lists the choices, and says that
/// `option_name` needs one of them.
std::size_t variable_named(std::string_view typed, std::span<const Variable> variables,
                           std::string_view option_name);

/// What terms and effects call a component: `age`, `log(age)`, and `cyl` for `factor(cyl)`.
std::string name_of(const Expression& typed);
bool is_factor_call(const Expression& typed);

}  // namespace logitude
