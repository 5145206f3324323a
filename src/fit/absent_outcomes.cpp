#include "fit/absent_outcomes.hpp"

#include <algorithm>

#include "base/message.hpp"
#include "formula/resolve.hpp"

namespace logitude {
namespace {

/// "region is north or west", for each variable with levels that none of `rows` has.
std::vector<std::string> levels_absent_from(const Sample& rows, const Fit& fit,
                                            const Runner& runner) {
  TallyPass pass{rows};
  for (const Variable& variable : fit.variables) {
    pass.items.push_back({variable.expression, variable.levels.size()});
  }
  const Tallies tallies = runner.reduce(pass);
  std::vector<std::string> places;
  for (std::size_t v = 0; v < fit.variables.size(); ++v) {
    const Variable& variable = fit.variables[v];
    if (variable.levels.empty()) continue;
    const std::vector<Level> present =
        levels_of(tallies.items[v], field_of(variable.expression, runner.schema()));
    std::vector<std::string> absent;
    for (const Level& level : variable.levels) {
      if (std::ranges::count(present, level.constant, &Level::constant) > 0) continue;
      absent.push_back(level.label());
    }
    if (!absent.empty()) places.push_back(say("{} is {}", variable.name, listed(absent, "or", 5)));
  }
  return places;
}

}  // namespace

void refuse_absent_outcomes(const Fit& fit, const Runner& runner) {
  const Sample& sample = fit.specification.sample;
  const std::vector<std::string>& outcomes = fit.description.outcomes;
  std::vector<std::string> causes;
  for (std::size_t k = 0; k < outcomes.size(); ++k) {
    const Sample rows = sample.where(Expression::binary(
        Expression::Op::equal, sample.outcome, Expression::number(static_cast<double>(k))));
    for (const std::string& place : levels_absent_from(rows, fit, runner)) {
      causes.push_back(say("'{}' never occurs where {}", outcomes[k], place));
    }
  }
  if (causes.empty()) return;
  throw NoAnswerError{
      say("The likelihood has no maximum, because of separation: {}. Merge levels "
          "or outcomes, or leave out those rows with {}.",
          joined(std::span(causes).first(std::min<std::size_t>(causes.size(), 4)), "; "),
          option("where"))};
}

}  // namespace logitude
