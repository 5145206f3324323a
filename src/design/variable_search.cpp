#include "design/variable_search.hpp"

#include <algorithm>

#include "formula/parser.hpp"

namespace logitude {

std::optional<std::size_t> find_variable(std::string_view typed,
                                         std::span<const Variable> variables,
                                         std::string_view option_name) {
  auto found = std::ranges::find(variables, typed, &Variable::name);
  if (found == variables.end() && typed.find_first_of("(`<>=") != std::string_view::npos) {
    found = std::ranges::find(variables, name_of(parse_expression(typed, option_name)),
                              &Variable::name);
  }
  if (found == variables.end()) {
    found = std::ranges::find_if(
        variables, [&](const Variable& one) { return equal_ignoring_case(one.name, typed); });
  }
  if (found == variables.end()) return std::nullopt;
  return found - variables.begin();
}

}  // namespace logitude
