#pragma once

#include <optional>

#include "design/variable.hpp"

namespace logitude {

/// The position of the variable that a user means by the value of `option_name`: by its name, by
/// another way to write its expression, or failing those by its name in another case.
std::optional<std::size_t> find_variable(std::string_view typed,
                                         std::span<const Variable> variables,
                                         std::string_view option_name);

}  // namespace logitude
