#pragma once

#include <string>
#include <string_view>

#include "report/layout.hpp"

namespace logitude {

// The pieces of `as_html`, for a page that has more in it. Their text must be printable.

std::string html_of(const Grid& grid);
std::string html_of(const Paragraph& paragraph);

/// The rules that those pieces need.
std::string_view html_style();

/// A page that fetches nothing. `title` is text; `style` and `body` are markup.
std::string html_page(std::string_view title, std::string_view style, std::string_view body);

}  // namespace logitude
