#include "render/panels.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <ranges>
#include <span>

#include "render/unicode.hpp"

namespace logitude {
namespace {

using Columns = std::vector<std::size_t>;
using Kind = GridColumn::Kind;

constexpr std::size_t narrow_text = 16;
constexpr std::size_t longest_unbroken_word = 24;

/// The widths that a column can have.
struct Extent {
  std::size_t natural = 0;  ///< Nothing wraps.
  std::size_t tight = 0;    ///< The heading wraps.
  std::size_t least = 0;    ///< Long labels wrap too.
};

std::size_t longest_word(const std::string& text) {
  std::size_t longest = 0;
  for (const auto word : std::views::split(text, ' ')) {
    longest = std::max(longest, width_of(std::string_view(word.begin(), word.end())));
  }
  return std::min(longest, longest_unbroken_word);
}

std::size_t width_of_numbers(const GridColumn& column) {
  const auto [head, tail] = reach_of(column);
  std::size_t width = head + tail;
  for (const Cell& cell : column.cells) width = std::max(width, width_of(cell));
  return width;
}

Extent extent_of(const Grid& grid, const GridColumn& column) {
  const std::size_t heading = width_of(column.heading);
  const std::size_t word = std::max<std::size_t>(longest_word(column.heading), 1);
  if (column.kind == Kind::number) {
    const std::size_t cells = width_of_numbers(column);
    return {std::max(cells, heading), std::max(cells, word), std::max(cells, word)};
  }
  // A heading row has the whole line to itself, so only the other rows need room.
  std::vector<std::size_t> widths = {word};
  std::size_t natural = heading;
  for (std::size_t row = 0; row < grid.rows(); ++row) {
    natural = std::max(natural, width_of(column.cells[row]));
    if (!grid.is_heading(row)) widths.push_back(width_of(column.cells[row]));
  }
  std::ranges::sort(widths);
  const bool is_sole_label = column.kind == Kind::label && grid.label_count() == 1;
  const std::size_t least = is_sole_label
                                ? std::min(widths[(widths.size() * 2) / 3], longest_unbroken_word)
                                : std::min(widths.back(), narrow_text);
  return {natural, widths.back(), std::max(least, word)};
}

std::size_t total_of(std::span<const std::size_t> widths) {
  return std::accumulate(widths.begin(), widths.end(), column_gap * (widths.size() - 1));
}

class Fitter {
 public:
  Fitter(const Grid& grid, std::size_t limit) : grid_(grid), limit_(limit) {
    for (const GridColumn& column : grid.columns) extents_.push_back(extent_of(grid, column));
  }

  [[nodiscard]] std::vector<TablePanel> panels() const {
    Columns all(grid_.columns.size());
    std::iota(all.begin(), all.end(), 0);
    Columns needed = all;
    std::erase_if(needed, [&](std::size_t column) { return grid_.columns[column].is_optional; });
    if (fits(all, &Extent::natural)) return {panel_of(all, false)};
    if (fits(needed, &Extent::natural)) return {panel_of(needed, false)};
    if (fits(all, &Extent::tight)) return {panel_of(all, false)};
    if (fits(needed, &Extent::least) || needed.size() <= grid_.label_count() + 1) {
      return {panel_of(needed, false)};
    }

    std::vector<TablePanel> parts;
    for (const Columns& columns : divided())
      parts.push_back(panel_of(columns, grid_.label_count() == 1));
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (i > 0 && !grid_.title.empty()) parts[i].grid.title += ", continued";
      if (i + 1 < parts.size()) parts[i].grid.notes.clear();
    }
    return parts;
  }

 private:
  /// The columns' widths, with room for the headings that span them.
  [[nodiscard]] std::vector<std::size_t> widths_of(const Columns& columns,
                                                   std::size_t Extent::* choice) const {
    std::vector<std::size_t> widths;
    for (const std::size_t column : columns) widths.push_back(extents_[column].*choice);
    for (std::size_t first = 0, end = 0; first < columns.size(); first = end) {
      const std::string& group = grid_.columns[columns[first]].group;
      std::size_t span = 0;
      for (; end < columns.size() && grid_.columns[columns[end]].group == group; ++end) {
        span += widths[end] + (end > first ? column_gap : 0);
      }
      const std::size_t wanted = choice == &Extent::natural ? width_of(group) : longest_word(group);
      if (wanted > span) widths[first] += wanted - span;
    }
    return widths;
  }

  [[nodiscard]] bool fits(const Columns& columns, std::size_t Extent::* choice) const {
    return total_of(widths_of(columns, choice)) <= limit_;
  }

  /// The widest of the choices that fit, narrowing the widest text first.
  [[nodiscard]] std::vector<std::size_t> best_widths(const Columns& columns) const {
    if (fits(columns, &Extent::natural)) return widths_of(columns, &Extent::natural);
    std::vector<std::size_t> widths = widths_of(columns, &Extent::tight);
    for (std::size_t& width : widths) width = std::min(width, limit_);
    for (const bool is_forced : {false, true}) {
      while (total_of(widths) > limit_) {
        std::optional<std::size_t> widest;
        for (std::size_t i = 0; i < columns.size(); ++i) {
          const std::size_t least = is_forced ? 4 : extents_[columns[i]].least;
          const bool can_give = grid_.columns[columns[i]].kind != Kind::number && widths[i] > least;
          if (can_give && (!widest || widths[i] > widths[*widest])) widest = i;
        }
        if (!widest) break;
        --widths[*widest];
      }
    }
    return widths;
  }

  /// Keeps a group of columns together unless it is too wide for a part of its own.
  [[nodiscard]] std::vector<Columns> divided() const {
    Columns labels(grid_.label_count());
    std::iota(labels.begin(), labels.end(), 0);
    const auto with = [](Columns columns, std::size_t first, std::size_t count) {
      for (std::size_t i = 0; i < count; ++i) columns.push_back(first + i);
      return columns;
    };
    std::vector<Columns> parts = {labels};
    const auto place = [&](std::size_t first, std::size_t count) {
      const bool is_full =
          parts.back() != labels && !fits(with(parts.back(), first, count), &Extent::least);
      if (is_full) parts.push_back(labels);
      parts.back() = with(parts.back(), first, count);
    };
    for (const Grid::Span& span : grid_.spans()) {
      if (span.first < labels.size()) continue;
      if (fits(with(labels, span.first, span.count), &Extent::least)) {
        place(span.first, span.count);
      } else {
        for (std::size_t i = 0; i < span.count; ++i) place(span.first + i, 1);
      }
    }
    return parts;
  }

  /// The rows that have something in these columns, and the headings above them.
  [[nodiscard]] std::vector<bool> filled_rows(const Columns& columns) const {
    const std::vector<Cell>& labels = grid_.columns.front().cells;
    std::vector<bool> is_filled(grid_.rows());
    int indent_below = 0;
    for (std::size_t row = grid_.rows(); row-- > 0;) {
      is_filled[row] = (grid_.is_heading(row) && labels[row].indent < indent_below) ||
                       std::ranges::any_of(columns | std::views::drop(1), [&](std::size_t column) {
                         return !grid_.columns[column].cells[row].text.empty();
                       });
      if (is_filled[row]) indent_below = labels[row].indent;
      if (!is_filled[row] && grid_.is_heading(row))
        indent_below = std::min(indent_below, labels[row].indent);
    }
    return is_filled;
  }

  [[nodiscard]] TablePanel panel_of(const Columns& columns, bool drops_empty_rows) const {
    const std::vector<bool> is_kept =
        drops_empty_rows ? filled_rows(columns) : std::vector<bool>(grid_.rows(), true);
    Grid part{.name = grid_.name, .title = grid_.title, .notes = grid_.notes};
    for (const std::size_t column : columns) {
      const GridColumn& source = grid_.columns[column];
      part.columns.push_back(
          {.heading = source.heading, .kind = source.kind, .group = source.group});
    }
    for (std::size_t row = 0; row < grid_.rows(); ++row) {
      if (grid_.breaks_before(row)) part.breaks.push_back(part.rows());
      for (std::size_t i = 0; is_kept[row] && i < columns.size(); ++i) {
        part.columns[i].cells.push_back(grid_.columns[columns[i]].cells[row]);
      }
    }
    return {std::move(part), best_widths(columns)};
  }

  const Grid& grid_;
  std::size_t limit_;
  std::vector<Extent> extents_;
};

}  // namespace

std::string_view tail_of(std::string_view numeral) {
  std::size_t anchor = numeral.find(interval_word);
  if (anchor == std::string_view::npos) anchor = numeral.find_first_of(".%)");
  return numeral.substr(std::min(anchor, numeral.size()));
}

Reach reach_of(const GridColumn& column) {
  Reach reach;
  for (const Cell& cell : column.cells) {
    if (cell.is_flush) continue;
    const std::size_t tail = width_of(tail_of(cell.text));
    reach = {std::max(reach.head, width_of(cell.text) - tail), std::max(reach.tail, tail)};
  }
  return reach;
}

std::size_t width_of(const Cell& cell) {
  if (cell.is_repeat) return 0;
  return (indent_width * static_cast<std::size_t>(cell.indent)) + width_of(cell.text) +
         (cell.detail.empty() ? 0 : column_gap + width_of(cell.detail));
}

std::size_t TablePanel::span_width(std::size_t first, std::size_t count) const {
  return total_of(std::span(widths).subspan(first, count));
}

std::vector<TablePanel> panels_of(const Grid& grid, std::size_t limit) {
  return Fitter(grid, limit).panels();
}

}  // namespace logitude
