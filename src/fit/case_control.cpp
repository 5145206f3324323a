#include "fit/case_control.hpp"

#include <algorithm>

#include "base/message.hpp"
#include "formula/resolve.hpp"

namespace logitude {
namespace {

void withhold_probabilities(Fit& fit) {
  if (!fit.gives_probabilities()) return;
  fit.why_no_probabilities = say(
      "A case-control sample does not show how common the outcome is, so it gives no probabilities "
      "and no effects on them. {}",
      fit.description.outcomes.empty()
          ? say("State the population's rate, as in {}.", option("prevalence", "0.02"))
          : say("Give the rows {} in place of {}.", option("weights"), option("case-control")));
  fit.notes.push_back({"case-control",
                       "An intercept reflects how many cases and controls were chosen, and says "
                       "nothing about the population."});
}

void reweigh_variables(Fit& fit, Census census, const Runner& runner) {
  TallyPass pass{fit.specification.averaged()};
  for (const Variable& variable : fit.variables) {
    pass.items.push_back({variable.expression, variable.levels.size()});
  }
  const Tallies tallies = runner.reduce(pass);
  for (std::size_t v = 0; v < fit.variables.size(); ++v) {
    Variable& variable = fit.variables[v];
    census.tallies[variable.expression] = tallies.items[v];
    variable.mean = tallies.items[v].mean;
    variable.standard_deviation = census.standard_deviation(variable.expression);
    if (variable.levels.empty()) continue;
    const Field field = field_of(variable.expression, runner.schema());
    for (const Level& level : levels_of(tallies.items[v], field)) {
      std::ranges::find(variable.levels, level.constant, &Level::constant)->share = level.share;
    }
  }
}

}  // namespace

void specify_case_control(Fit& fit, Census census, const Runner& runner) {
  const std::optional<double>& prevalence = fit.options().prevalence;
  if (!prevalence) return withhold_probabilities(fit);
  fit.specification.reweighting = Reweighting::to(*prevalence, fit.events.weight / fit.weight);
  fit.sampling.by_outcome = true;
  fit.sampling.clusters = {fit.observations - fit.events.count, fit.events.count};
  reweigh_variables(fit, std::move(census), runner);
}

double variance_fixed_by_design(const Fit& fit) {
  return (1 / fit.events.count) + (1 / (fit.observations - fit.events.count));
}

}  // namespace logitude
