#include "render/markup.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "render/panels.hpp"
#include "report/numerals.hpp"

namespace logitude {
namespace {

/// Near enough for the usual text faces, whose digits all have one width.
double digit_widths(std::string_view numerals) {
  double width = 0;
  for (const char character : numerals) {
    switch (character) {
      case '.':
      case ',':
      case ' ': width += 0.5; break;
      case '(':
      case ')': width += 0.7; break;
      case '+':
      case '<':
      case '-': width += 1.3; break;
      case '%': width += 1.65; break;
      default: width += 1;
    }
  }
  return width;
}

std::vector<Padding> padding_of_column(const GridColumn& column) {
  std::vector<Padding> padding(column.cells.size());
  if (column.kind != GridColumn::Kind::number) return padding;
  const auto lines_up = [](const Cell& cell) { return !cell.is_flush && !cell.text.empty(); };
  const auto reach = [](const Cell& cell) {
    const double tail = digit_widths(tail_of(cell.text));
    return Padding{digit_widths(cell.text) - tail, tail};
  };
  Padding furthest;
  for (const Cell& cell : column.cells | std::views::filter(lines_up)) {
    furthest = {std::max(furthest.left, reach(cell).left),
                std::max(furthest.right, reach(cell).right)};
  }
  for (std::size_t row = 0; row < padding.size(); ++row) {
    if (!lines_up(column.cells[row])) continue;
    // Equal space on both sides would not move a centred cell, so only the excess is kept.
    const Padding own = reach(column.cells[row]);
    const double excess =
        std::round(10 * (furthest.left - own.left - furthest.right + own.right)) / 10;
    padding[row] = {std::max(excess, 0.0), std::max(-excess, 0.0)};
  }
  return padding;
}

}  // namespace

std::string xml_escaped(std::string_view text) {
  std::string escaped;
  for (const char character : text) {
    switch (character) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      case '"': escaped += "&quot;"; break;
      case '\'': escaped += "&#39;"; break;
      default: escaped += character;
    }
  }
  return escaped;
}

std::string printed(const GridColumn& column, const Cell& cell) {
  const bool is_number = column.kind == GridColumn::Kind::number || !std::isnan(cell.value);
  return is_number ? typeset(cell.shown()) : cell.shown();
}

std::vector<std::vector<Padding>> padding_of(const Grid& grid) {
  std::vector<std::vector<Padding>> padding;
  std::ranges::transform(grid.columns, std::back_inserter(padding), padding_of_column);
  return padding;
}

}  // namespace logitude
