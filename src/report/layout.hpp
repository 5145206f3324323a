#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/missing.hpp"

namespace logitude {

/// Stands between the two limits of an interval.
inline constexpr std::string_view interval_word = " to ";

struct Cell {
  std::string text;        ///< As it is read: "age", "+17.5", "(0.035)", "16.1 to 18.9".
  double value = missing;  ///< The unrounded number, for spreadsheets; an interval's lower limit.
  double upper = missing;  ///< An interval's upper limit.
  std::string detail;      ///< Qualifies a name: "per unit", "no → yes".
  int indent = 0;
  bool is_repeat = false;  ///< The row above says the same, so that print can leave it out.
  bool is_flush = false;   ///< A number unlike the rest of its column, which need not line up.

  /// The text with its detail, or nothing for a repeat.
  [[nodiscard]] std::string shown() const;
};

struct GridColumn {
  enum class Kind {
    label,  ///< Says which row this is. Labels come first, and every part of a split grid has them.
    text,
    number
  };

  std::string heading;
  Kind kind = Kind::number;
  std::vector<Cell> cells;
  std::string group;         ///< A heading that spans the neighbours that share it.
  bool is_optional = false;  ///< Left out where it alone would make the grid too wide.

  /// Whether it labels rows with numbers, such as ages, which read best flush right.
  [[nodiscard]] bool has_numeric_labels() const;
};

/// A table as it is to be read: rounded, named and arranged.
struct Grid {
  /// Neighbouring columns of one group.
  struct Span {
    std::string heading;
    std::size_t first = 0;
    std::size_t count = 0;
  };

  std::string name;  ///< Short, for a worksheet or a cross-reference.
  std::string title;
  std::vector<GridColumn> columns;
  std::vector<std::size_t> breaks;  ///< The rows that start a new part.
  std::vector<std::string> notes;

  [[nodiscard]] std::size_t rows() const;
  [[nodiscard]] std::size_t label_count() const;
  /// Every column is in one span. Columns without a group have one each.
  [[nodiscard]] std::vector<Span> spans() const;
  [[nodiscard]] bool has_groups() const;
  [[nodiscard]] bool breaks_before(std::size_t row) const;
  /// Whether the row has only a first label, which heads the indented rows below it.
  [[nodiscard]] bool is_heading(std::size_t row) const;
  /// Whether a page must not end after the row: it is a heading, or its standard errors follow.
  [[nodiscard]] bool holds_next(std::size_t row) const;

  void drop_empty_columns();
  /// Marks each label that, like all those to its left, is the same as in the row above.
  void mark_repeats();
};

struct Paragraph {
  enum class Role {
    title,
    detail,  ///< A line under the title.
    heading,
    body,
    finding,  ///< One sentence of a list.
    note,
    warning
  };

  Role role = Role::body;
  std::string text;

  /// What comes before the text: a bullet, "Note: ", "Warning: " or nothing.
  [[nodiscard]] std::string_view lead() const;
};

/// What a reader sees of a result, in order. Every format but JSON and CSV is drawn from it.
using Passage = std::variant<Paragraph, Grid>;
using Layout = std::vector<Passage>;

}  // namespace logitude
