#pragma once

#include <span>

#include "analysis/counts.hpp"
#include "estimates/inference.hpp"

// Classical statistics of counts of independent rows. None has a continuity correction.
namespace logitude {

/// That all groups have one probability.
Test pearson_test(std::span<const OutcomeCounts> groups);

/// Mantel and Haenszel's estimate of an odds ratio that all strata share.
struct CommonOddsRatio {
  double estimate = 1;
  double log_variance = 0;  ///< Of Robins, Breslow and Greenland, which suits small strata too.
};
CommonOddsRatio common_odds_ratio(std::span<const TwoByTwo> strata);

/// That the common odds ratio is 1.
Test mantel_haenszel_test(std::span<const TwoByTwo> strata);
/// That the strata do share an odds ratio, with Tarone's correction. Needs a finite `common` above
/// 0.
Test breslow_day_test(std::span<const TwoByTwo> strata, double common);

/// Whether a stratum has both groups and both outcomes, without which it says nothing.
bool is_informative(const TwoByTwo& stratum);

}  // namespace logitude
