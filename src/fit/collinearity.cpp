#include "fit/collinearity.hpp"

#include <algorithm>
#include <cmath>

#include "base/message.hpp"

namespace logitude {
namespace {

std::string cause(const WorkingBasis& basis, const WorkingBasis::Combination& null,
                  std::span<const Coefficient> coefficients, bool within_groups) {
  std::vector<std::string> others;
  const double negligible = 1e-7 * basis.column_sizes[null.column];
  for (std::size_t j = 0; j < null.column; ++j) {
    if (std::abs(null.weights[j]) * basis.column_sizes[j] > negligible) {
      others.push_back(coefficients[j].name);
    }
  }
  if (within_groups) {
    if (others.empty()) return "does not vary within any group used";
    return say("is determined within groups by {}", listed(others, "and", 6));
  }
  if (others.empty()) return "is 0 in every row used";
  if (others.size() == 1 && others[0] == intercept_name) return "is the same in every row used";
  return say("is determined by {}", listed(others, "and", 6));
}

/// Levels are found before groups are dropped, so some may never share a group with the reference.
/// The last of those is dropped, and the others' coefficients are against it.
void rebase_levels(const WorkingBasis::Combination& null, std::span<Coefficient> coefficients) {
  const std::vector<Change>& dropped = coefficients[null.column].changes;
  if (dropped.empty()) return;
  for (std::size_t j = 0; j < null.column; ++j) {
    for (Change& change : coefficients[j].changes) {
      const bool is_linked = std::abs(null.weights[j] - 1) < 1e-7;
      if (is_linked && change.variable == dropped[0].variable) change.from = dropped[0].to;
    }
  }
}

}  // namespace

void report_dropped(Fit& fit) {
  constexpr std::size_t most_explained = 5;
  std::vector<std::string> reasons;
  std::vector<std::string> unexplained;
  for (std::size_t a = 0; a < fit.specification.indices.size(); ++a) {
    const WorkingBasis& basis = fit.specification.indices[a].basis;
    const bool within_groups = fit.specification.indices[a].design.within_groups;
    const auto own = std::span(fit.coefficients).subspan(fit.specification.first_coefficient(a));
    for (const WorkingBasis::Combination& null : basis.dropped) {
      Coefficient& coefficient = own[null.column];
      coefficient.dropped = true;
      if (within_groups) rebase_levels(null, own);
      const std::string reason =
          say("{} {}", coefficient.name, cause(basis, null, own, within_groups));
      if (std::ranges::count(reasons, reason) > 0) continue;
      if (reasons.size() < most_explained) {
        reasons.push_back(reason);
      } else {
        unexplained.push_back(coefficient.name);
      }
    }
  }
  if (fit.specification.sample.group && fit.specification.parameter_count() == 0) {
    throw NoAnswerError{
        "No term varies within a group that has both outcomes, so a conditional logit has nothing "
        "to estimate. Add one that does, or use a random intercept, (1 | id), which also compares "
        "groups."};
  }
  if (reasons.empty()) return;
  if (!unexplained.empty()) reasons.push_back(say("likewise {}", listed(unexplained)));
  fit.notes.push_back({"collinear", say("Dropped as collinear: {}.", joined(reasons, "; ")), true});
}

}  // namespace logitude
