#pragma once

#include <string>
#include <vector>

#include "design/design.hpp"
#include "design/predictors.hpp"

namespace logitude {

/// What one column of a design, and so its coefficient, stands for.
struct ColumnMeaning {
  std::string name;                 ///< "Intercept", "I(age^2)", "x:g[b]".
  std::vector<Change> changes;      ///< See Estimand.
  std::vector<Setting> conditions;  ///< See Estimand.
};

struct FrozenDesign {
  Design design;
  std::vector<ColumnMeaning> meanings;
};

inline constexpr std::string_view intercept_name = "Intercept";

/// Lays out the columns of `terms` as R does, with the sample's levels and knots.
FrozenDesign freeze(const Terms& terms, const Predictors& predictors, const Census& census,
                    const Runner& runner);

}  // namespace logitude
