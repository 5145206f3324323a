#pragma once

#include "analysis/lineup.hpp"

namespace logitude {

/// Throws RequestError for options that suit no comparison.
void check_for_comparison(const MarginOptions& options);

/// The result of `compare`, but for its sentences.
Result comparison_of(Lineup lineup, const MarginOptions& options, const Runner& runner);

}  // namespace logitude
