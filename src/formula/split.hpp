#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace logitude {

/// The position of the first `wanted` outside brackets, quotes and backticks. A quote that is never
/// closed is an apostrophe, as in "mother's age".
std::size_t find_outside_brackets(std::string_view text, char wanted);

/// The trimmed pieces between those `separator`s that stand outside brackets, quotes and backticks.
std::vector<std::string> split_outside_brackets(std::string_view text, char separator);

/// Without the pair of quotes around it, if it has one.
std::string_view unquoted(std::string_view text);

}  // namespace logitude
