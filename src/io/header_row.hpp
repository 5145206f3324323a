#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "logitude/data.hpp"

namespace logitude {

/// The cells of one row of a text file or a sheet.
using Row = std::vector<std::string>;

/// How much a row looks like the header that a request has in mind. Greater is likelier.
struct HeaderFit {
  std::size_t named = 0;   ///< How many of the wanted names it has.
  std::size_t filled = 0;  ///< How many of its cells are not empty.

  HeaderFit() = default;
  HeaderFit(const Row& row, const ColumnRequest& request);
  auto operator<=>(const HeaderFit&) const = default;
};

/// Which of a table's first rows is its header, below any title: the first with the most wanted
/// names. Empty if no row has anything in it.
std::optional<std::size_t> find_header(std::span<const Row> rows, const ColumnRequest& request);

/// Whether a row that starts with this cell says that it sums up the others.
bool is_total_label(std::string_view cell);
/// Completes "line 7 …", for a table whose last row, and no other, starts with such a label.
inline constexpr std::string_view total_row_problem =
    "holds totals, which would be counted as data. Delete it, or if it is data, move it up.";

/// How many cells show each decimal mark beyond doubt.
struct MarksShown {
  std::size_t points = 0;
  std::size_t commas = 0;

  void add(std::string_view cell);
  /// The mark, if they show just one, and more than once: once may be a slip.
  [[nodiscard]] std::optional<DecimalMark> sole() const;
};

}  // namespace logitude
