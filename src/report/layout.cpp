#include "report/layout.hpp"

#include <algorithm>
#include <cmath>

namespace logitude {

std::string Cell::shown() const {
  if (is_repeat) return {};
  return detail.empty() ? text : text + ", " + detail;
}

bool GridColumn::has_numeric_labels() const {
  return kind == Kind::label && !cells.empty() && !std::isnan(cells.front().value);
}

std::size_t Grid::rows() const { return columns.empty() ? 0 : columns.front().cells.size(); }

std::size_t Grid::label_count() const {
  return static_cast<std::size_t>(
      std::ranges::count(columns, GridColumn::Kind::label, &GridColumn::kind));
}

std::vector<Grid::Span> Grid::spans() const {
  std::vector<Span> found;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    const std::string& group = columns[column].group;
    if (group.empty() || found.empty() || found.back().heading != group) {
      found.push_back({group, column, 0});
    }
    ++found.back().count;
  }
  return found;
}

bool Grid::has_groups() const {
  return std::ranges::any_of(columns, [](const auto& column) { return !column.group.empty(); });
}

bool Grid::breaks_before(std::size_t row) const {
  return row > 0 && std::ranges::binary_search(breaks, row);
}

bool Grid::is_heading(std::size_t row) const {
  const std::vector<Cell>& labels = columns.front().cells;
  return row + 1 < rows() && labels[row + 1].indent > labels[row].indent;
}

bool Grid::holds_next(std::size_t row) const {
  return is_heading(row) ||
         (label_count() == 1 && row + 1 < rows() && columns.front().cells[row + 1].is_repeat);
}

void Grid::drop_empty_columns() {
  std::erase_if(columns, [](const GridColumn& column) {
    return std::ranges::all_of(column.cells, &std::string::empty, &Cell::text);
  });
}

void Grid::mark_repeats() {
  const std::size_t labels = label_count();
  for (std::size_t row = 1; row < rows(); ++row) {
    for (std::size_t column = 0; column + 1 < labels; ++column) {
      Cell& cell = columns[column].cells[row];
      const Cell& above = columns[column].cells[row - 1];
      if (cell.text != above.text || cell.detail != above.detail) break;
      cell.is_repeat = true;
    }
  }
}

std::string_view Paragraph::lead() const {
  switch (role) {
    case Role::finding: return "• ";
    case Role::note: return "Note: ";
    case Role::warning: return "Warning: ";
    default: return "";
  }
}

}  // namespace logitude
