#pragma once

#include <span>
#include <vector>

#include "analysis/conversion.hpp"
#include "logitude/table.hpp"

namespace logitude {

/// A low and a high limit, or nothing.
using PublishedInterval = std::span<const double>;

/// A row for each of `values`, with a column for each scale. With an interval, each column `x` is
/// followed by `x_low` and `x_high`.
Table chance_table(const ChanceScale& scale, std::span<const double> values,
                   PublishedInterval interval = {});

/// Likewise, with a row for each value and baseline at which that value is feasible. A limit that
/// is not feasible there stops at the nearest value that is.
Table shift_table(const ShiftMeasure& measure, std::span<const double> values,
                  std::span<const double> baselines, PublishedInterval interval = {});

/// "logistic_curve": the probability against the log odds, over a range that covers `conversions`.
Table logistic_curve(const Table& conversions);

/// Two tables with the columns of `conversions`, over a fine grid of baselines. They are Figures 3
/// and 4 of Norton and Dowd (2018). "effect_by_baseline" holds each odds ratio fixed.
/// "odds_ratio_by_baseline" holds the `given` measure fixed, or the slope if that is an odds ratio.
/// The column "curve" numbers the curves, and "held" names the column that each holds fixed.
/// The table that holds the given measure fixed comes first.
std::vector<Table> baseline_curves(const Table& conversions, const ShiftMeasure& given,
                                   PublishedInterval interval);

}  // namespace logitude
