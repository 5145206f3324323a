#include "design/variable.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/message.hpp"
#include "design/variable_search.hpp"
#include "formula/resolve.hpp"

namespace logitude {

Variable observed_variable(const Named& named, bool as_factor, const Census& census,
                           const Schema& schema) {
  const Tally& tally = census[named.expression];
  Variable variable{.name = named.name,
                    .expression = named.expression,
                    .field = field_of(named.expression, schema),
                    .mean = tally.mean,
                    .standard_deviation = census.standard_deviation(named.expression),
                    .low = tally.low,
                    .high = tally.high};
  if (as_factor || variable.field.kind == Field::Kind::text) {
    if (tally.too_many_levels) {
      throw DataError{
          say("'{0}' has more than {1} levels, the limit for a factor. If it identifies "
              "people or groups, use {2} with {3}, or add (1 | {0}) to the formula.",
              named.name, with_commas(limits::levels), option("model", "clogit"),
              option("group", named.name))};
    }
    variable.kind = Variable::Kind::factor;
    variable.levels = levels_of(tally, variable.field);
  } else if (tally.levels.size() == 2) {
    variable.kind = Variable::Kind::two_valued;
    variable.levels = levels_of(tally, {.kind = variable.field.kind});
  }
  variable.field.levels.clear();
  return variable;
}

void set_reference(Variable& variable, std::string_view typed) {
  if (variable.kind == Variable::Kind::continuous) {
    throw DataError{
        say("'{0}' is a number with more than two values, so it has no reference level. "
            "To treat it as a factor, write factor({0}) in the formula.",
            variable.name)};
  }
  const auto chosen = variable.levels.begin() + level_named(typed, variable.levels, variable.name);
  std::rotate(variable.levels.begin(), chosen, chosen + 1);
}

std::size_t variable_named(std::string_view typed, std::span<const Variable> variables,
                           std::string_view option_name) {
  if (const auto found = find_variable(typed, variables, option_name)) return *found;
  std::vector<std::string> names;
  for (const Variable& variable : variables) names.push_back(variable.name);
  throw RequestError{
      say("{} names '{}', which is not a variable of the model. {}{}", option_name, typed,
          names.empty() ? "It has none." : say("Choose from {}.", listed(names, "or")),
          suggestion(typed, names))};
}

bool is_factor_call(const Expression& typed) {
  return (typed.is_call("factor") || typed.is_call("C")) && typed.arguments.size() == 1;
}

std::string name_of(const Expression& typed) {
  if (is_factor_call(typed)) return name_of(typed.arguments[0]);
  if (typed.op == Expression::Op::name) return typed.text;
  return is_condition(typed) && typed.op != Expression::Op::call ? say("({})", to_string(typed))
                                                                 : to_string(typed);
}

}  // namespace logitude
