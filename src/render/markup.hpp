#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/layout.hpp"

namespace logitude {

/// Text that stays text in the content or a quoted attribute of HTML, SVG or other XML.
std::string xml_escaped(std::string_view text);

/// A cell as paper has it: a label with its detail, or a typeset number.
std::string printed(const GridColumn& column, const Cell& cell);

/// Space at the sides of a cell, in digits' widths.
struct Padding {
  double left = 0;
  double right = 0;
};

/// For each column and row, what lines up centred numbers in a proportional font.
std::vector<std::vector<Padding>> padding_of(const Grid& grid);

}  // namespace logitude
