#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "report/layout.hpp"

namespace logitude {

inline constexpr std::size_t column_gap = 2;
inline constexpr std::size_t indent_width = 2;

/// A number's text from the place where it lines up with its neighbours: its decimal point, or the
/// word between an interval's limits.
std::string_view tail_of(std::string_view numeral);

/// How far the numbers of a column reach before and after the place where they line up.
struct Reach {
  std::size_t head = 0;
  std::size_t tail = 0;
};

Reach reach_of(const GridColumn& column);

/// The columns that a cell fills on one line.
std::size_t width_of(const Cell& cell);

/// As much of a grid as fits across a page.
struct TablePanel {
  Grid grid;
  std::vector<std::size_t> widths;  ///< In characters. Longer labels and headings must wrap.

  [[nodiscard]] std::size_t span_width(std::size_t first, std::size_t count) const;
  [[nodiscard]] std::size_t width() const { return span_width(0, widths.size()); }
};

/// The grid within `limit` characters: whole if it can be, else in parts that each have its labels.
/// The first part has the title and the last the notes.
std::vector<TablePanel> panels_of(const Grid& grid, std::size_t limit);

}  // namespace logitude
