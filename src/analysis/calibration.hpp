#pragma once

#include <span>

#include "analysis/risk_pass.hpp"
#include "estimates/inference.hpp"
#include "fit/fit.hpp"

namespace logitude {

/// Observed against predicted rates, in tenths of the sample by fitted probability.
struct Calibration {
  Table table;
  Test hosmer_lemeshow;  ///< NaN with fewer than three groups.
};

/// `risks` came from `fitted`. Rows with the same probability stay in one group.
Calibration calibration_of(std::span<const Risk> risks, const MarginRequest& fitted, const Fit& fit,
                           const Runner& runner);

}  // namespace logitude
