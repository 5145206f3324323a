#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "logitude/table.hpp"
#include "report/layout.hpp"

namespace logitude {

/// Decimal places that the user has asked for, if any.
using Digits = std::optional<int>;
inline constexpr int most_places = 17;

/// `value` to so many significant digits, but with all of its whole part: "0.0312", "12,346".
std::string significant(double value, int digits = 3);
/// A value of a variable: in full if that is short, and without separators, since it may be a year.
std::string value_text(const Value& value);
/// "61.5%", with more digits near 0 and 100.
std::string percent_text(double share);
/// "0.032", "<0.001".
std::string p_value_text(double p);
/// With a true minus sign, "∞" and powers of ten in place of their ASCII forms.
std::string typeset(std::string_view numerals);

/// A column of numbers that have no standard errors, rounded alike.
std::vector<Cell> number_cells(std::span<const double> values, Digits digits);
/// A column of a variable's values, rounded no further than keeps them apart.
std::vector<Cell> value_cells(std::span<const double> values);
Cell interval_cell(const Cell& low, const Cell& high);
Cell in_parentheses(Cell cell);

/// How an estimate is shown.
enum class Unit {
  plain,
  points,   ///< A difference in probability, times 100.
  percent,  ///< A probability, times 100.
  ratio
};

Unit unit_of(const Estimand& estimand);

/// One row's estimate and its uncertainty, with as many digits as that uncertainty supports.
struct RoundedEstimate {
  Cell estimate;
  Cell std_error;
  Cell interval;
  bool includes_null = false;  ///< The interval covers 0, or 1 for a ratio.
  bool rounds_to_null = false;
};

RoundedEstimate rounded(const Table& table, std::size_t row, Unit unit, Digits digits = {});
/// The row's columns `prefix`_low and `prefix`_high, as a second interval of its estimate.
Cell rounded_like_estimate(const Table& table, std::size_t row, Unit unit,
                           const std::string& prefix, Digits digits);
/// For an estimate that stands with its standard error alone: both to the same place, unsigned.
RoundedEstimate rounded_as_pair(const Table& table, std::size_t row, Unit unit, Digits digits);

}  // namespace logitude
