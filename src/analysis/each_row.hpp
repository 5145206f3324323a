#pragma once

#include "analysis/quantity.hpp"

namespace logitude {

/// Works out `lines` for each row, and hands them to `sink` in input order, with a column "row".
/// A line about a group is for that group's rows. If there are contrasts, only they are given.
/// Returns "spread", a histogram of each line's estimates.
Table answer_for_each_row(const GridLines& lines, const MarginGrid& grid, const Margins& margins,
                          const Runner& runner, const RowSink& sink, std::vector<Note>& notes);

}  // namespace logitude
