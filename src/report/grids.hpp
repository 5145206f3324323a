#pragma once

#include <cstddef>
#include <vector>

#include "report/layout.hpp"
#include "report/wording.hpp"

namespace logitude {

/// What a cell says where a term has no estimate.
inline constexpr std::string_view no_estimate = "n/a";

/// Any table as a grid: first what names each row, then its estimate, then the other columns.
Grid grid_of(const Table& table, const Wording& words);

/// A grid for each table of the result but the covariance matrix, which is shown only on request.
std::vector<Grid> grids_of(const Wording& words);

Grid summary_grid(const Summary& summary, const Wording& words);
/// A summary's entry as a count, a percentage or a number, according to its name.
Cell summary_cell(std::string_view name, double value, Digits digits);

/// The usual columns of a table of estimates, from which a layout picks.
struct EstimateColumns {
  GridColumn estimate;
  GridColumn std_error;
  GridColumn interval;
  GridColumn p_value;
};

/// A cell in each column for each of `rows`, which may include `no_row`.
EstimateColumns estimate_columns(const Table& table, const std::vector<std::size_t>& rows,
                                 const Wording& words);

}  // namespace logitude
