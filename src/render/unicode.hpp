#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "report/layout.hpp"

namespace logitude {

/// Valid UTF-8 on one line that can neither drive a terminal nor break XML. Line breaks and tabs
/// become spaces; other control characters, and bytes that are not UTF-8, are spelled out.
std::string printable(std::string_view text);
Layout printable(Layout layout);

/// How many columns of a terminal printable text fills.
std::size_t width_of(std::string_view text);

/// Lines of at most `width` columns, broken at spaces where there are any. At least one line.
std::vector<std::string> wrapped(std::string_view text, std::size_t width);

}  // namespace logitude
