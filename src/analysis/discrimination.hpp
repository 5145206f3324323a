#pragma once

#include <span>

#include "analysis/risk_pass.hpp"
#include "logitude/result.hpp"

namespace logitude {

/// How well fitted probabilities, in increasing order, tell events from the rest. Sets their mean
/// and range, "tjur_r2", "brier" and "auc", and adds the figure data "roc".
void add_discrimination(std::span<const Risk> risks, Result& result);

}  // namespace logitude
