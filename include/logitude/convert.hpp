#pragma once

#include <vector>

#include "logitude/result.hpp"

namespace logitude {

/// Values on one scale, to be put on the others. Exactly one of the first eight lists is given.
struct ConvertOptions {
  // How likely something is.
  std::vector<double> probability;
  std::vector<double> odds;
  std::vector<double> log_odds;

  // An effect, which needs a `baseline`.
  std::vector<double> odds_ratio;
  std::vector<double> log_odds_ratio;
  std::vector<double> risk_ratio;
  std::vector<double> difference;  ///< In probability: 0.05 is five percentage points.
  std::vector<double> slope;       ///< Of the probability, at the baseline.

  std::vector<double> baseline;  ///< Probabilities without the effect.
  std::vector<double> interval;  ///< The low and high limits of a single value, on its scale.
};

/// The table "conversions", with a row for each value and, for an effect, each baseline.
///
///     convert({.odds_ratio = {2.59}, .baseline = {0.05, 0.5}})["conversions"]["risk_ratio"]
Result convert(const ConvertOptions& options);

}  // namespace logitude
