#pragma once

#include <string>

#include "logitude/data.hpp"
#include "logitude/options.hpp"
#include "logitude/result.hpp"

namespace logitude {

/// Tabulates the outcome of `formula` by each of its terms, with no model.
///
/// "groups" has the counts, probability and odds of each level; "measures" compares each with the
/// reference; "tests" has the tests of association. `adjust` names a variable within whose levels
/// odds ratios are pooled by Mantel and Haenszel's method. Of `options`, those that choose a model
/// or a covariance are refused.
Result crosstab(const Data& data, const std::string& formula, const FitOptions& options = {},
                const std::string& adjust = {});

}  // namespace logitude
