#pragma once

#include <span>
#include <string>
#include <string_view>

#include <fmt/base.h>

#include "logitude/error.hpp"

namespace logitude {

/// `fmt::vformat`, which keeps the heavy half of fmt out of every file that words a message.
std::string format_arguments(fmt::string_view pattern, fmt::format_args arguments);

/// `fmt::format`.
template <class... Arguments>
std::string say(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
  return format_arguments(pattern.get(), fmt::make_format_args(arguments...));
}

/// Mentions an option inside a Message: `option("event", "2")` will read `--event 2` in the
/// command and `event=2` in Python. The name is the command's, without the dashes.
std::string option(std::string_view name, std::string_view value = {});

/// "a", "a and b", "a, b and c". A long list ends with how many more there are.
std::string listed(std::span<const std::string> items, std::string_view conjunction = "and",
                   std::size_t most = 12);
std::string joined(std::span<const std::string> items, std::string_view separator);

/// "16,278": rounded to a whole number, with separators.
std::string with_commas(double count);
/// "1 row", "16,278 rows". `plural` is needed only where adding an s is wrong.
std::string counted(double count, std::string_view noun, std::string_view plural = {});
/// A value as a person would type it: up to 15 significant digits, and no trailing zeros.
std::string number_text(double value);

/// The one of `choices` that `typed` is most likely a slip for, or null if none is near.
const std::string* nearest_choice(std::string_view typed, std::span<const std::string> choices);
/// " Did you mean 'age'?" if one of `choices` is near `typed`, and otherwise the empty string.
std::string suggestion(std::string_view typed, std::span<const std::string> choices);

}  // namespace logitude
