#pragma once

#include <string_view>
#include <vector>

#include "fit/fit.hpp"

namespace logitude {

/// The values that a user means for a variable: a list of levels, numbers, dates, ranges with a
/// step, `range`, `mean`, `median` and percentiles. Repeats are dropped.
std::vector<Level> values_for(const Variable& variable, std::string_view typed, const Fit& fit,
                              const Runner& runner);

/// The two values of "25:60", "p25:p75" or "low:high".
std::pair<Level, Level> value_pair_for(const Variable& variable, std::string_view typed,
                                       const Fit& fit, const Runner& runner);

/// Adds a note if some of `values` lie outside those that the variable was observed at.
void note_extrapolation(const Variable& variable, std::span<const Level> values,
                        std::vector<Note>& notes);

}  // namespace logitude
