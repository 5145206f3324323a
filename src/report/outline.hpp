#pragma once

#include <cstddef>
#include <limits>
#include <string>
#include <vector>

#include "report/layout.hpp"
#include "report/wording.hpp"

namespace logitude {

/// Stands for the row of a table that a line of a grid does not have.
inline constexpr std::size_t no_row = std::numeric_limits<std::size_t>::max();

/// Names a row on one line: "age, per unit", "region, east → west", "x[b], when married = no".
Cell term_label(const std::string& term, const Estimand& estimand, const Wording& words);

/// Labels for a list of terms, in which a factor's levels stand indented under its name, and a
/// multinomial model's terms under their outcome.
class Outline {
 public:
  explicit Outline(const Wording& words) : words_(words) {}

  void add(const Table& table, std::size_t row);
  /// The column of labels. It has a line for each added row, and lines for headings.
  [[nodiscard]] GridColumn labels() const;
  /// `rows` has one entry for each added row. The result has one for each line.
  [[nodiscard]] std::vector<std::size_t> spread(const std::vector<std::size_t>& rows) const;

 private:
  struct Entry {
    std::string term;
    const Estimand* estimand;
  };
  struct Line {
    Cell label;
    std::size_t entry = no_row;
  };

  [[nodiscard]] bool are_levels_of_one_factor(std::size_t first, std::size_t second) const;
  [[nodiscard]] std::vector<Line> lines() const;

  const Wording& words_;
  std::vector<Entry> entries_;
};

}  // namespace logitude
