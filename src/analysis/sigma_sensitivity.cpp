#include "analysis/sigma_sensitivity.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "analysis/coefficients.hpp"
#include "analysis/effects.hpp"
#include "margins/expansion.hpp"

namespace logitude {
namespace {

/// σ divides the whole index, so an offset becomes one more column, with a coefficient of 1.
Fit with_offset_as_column(Fit fit) {
  auto& [design, basis] = fit.specification.indices[0];
  if (std::ranges::count(design.parts, offset_column, &Part::column) == 0) return fit;
  for (Part& part : design.parts) {
    if (part.column == offset_column) part.column = static_cast<std::int32_t>(design.columns);
  }
  fit.parameters.insert(fit.parameters.begin() + std::ssize(basis.kept), 1);
  fit.coefficients.insert(fit.coefficients.begin() + static_cast<std::ptrdiff_t>(design.columns),
                          Coefficient{.implicit = true});
  basis.kept.push_back(design.columns++);
  basis.columns = design.columns;
  basis.column_sizes.push_back(0);
  basis.parameter_sizes.push_back(0);
  for (auto* combinations : {&basis.replaced, &basis.dropped}) {
    for (WorkingBasis::Combination& combination : *combinations) combination.weights.push_back(0);
  }
  return fit;
}

/// How the parameters move with log σ. Those of σ's own terms do not.
Vector drift_of(const Fit& fit) {
  const Specification& specification = fit.specification;
  Vector drift(fit.parameters.size());
  const bool has_sigma_terms = specification.family.kind == Family::Kind::heteroskedastic;
  add(std::span(drift).first(has_sigma_terms ? specification.first_parameter(1) : drift.size()),
      fit.parameters, -1);
  return drift;
}

struct Sensitivity {
  const Line* line;
  double odds_ratio = missing;
  double odds_ratio_elasticity = missing;
  double effect = missing;
  double effect_elasticity = missing;
};

Sensitivity& entry_for(const Line& line, std::deque<Sensitivity>& entries) {
  const auto found = std::ranges::find_if(entries, [&](const Sensitivity& entry) {
    return entry.line->term == line.term && entry.line->estimand.outcome == line.estimand.outcome;
  });
  return found != entries.end() ? *found : entries.emplace_back(&line);
}

}  // namespace

Table sigma_sensitivity(const Fit& fitted, const Runner& runner) {
  Table table("sigma_sensitivity");
  if (fitted.specification.family.link().least_squares) return table;
  const Fit fit = with_offset_as_column(fitted);
  Inquiry inquiry;
  Margins& margins = inquiry.margins(fit);
  std::vector<Line> effects;
  if (fit.gives_probabilities() && fit.description.random_intercept.empty()) {
    std::vector<Note> unused;
    effects = lay_out("", effects_of(fit, {}, runner, unused), MarginGrid(fit, {}, runner), margins)
                  .cells;
  }
  const std::vector<Line> odds_ratios = odds_ratio_lines(margins);
  Evaluation evaluation(inquiry.sources(), runner);
  const Vector drift = drift_of(fit);

  std::deque<Sensitivity> entries;
  for (const Line& line : effects) {
    Sensitivity& entry = entry_for(line, entries);
    const Expansion effect = evaluation.expand(line.estimate);
    if (effect.gradients.empty() || effect.gradients[0].empty()) continue;
    entry.effect = dot(effect.gradients[0], drift);
    entry.effect_elasticity = entry.effect / effect.value;
  }
  for (const Line& line : odds_ratios) {
    Sensitivity& entry = entry_for(line, entries);
    const double coefficient = evaluation.expand(line.estimate).value;
    entry.odds_ratio = -coefficient * std::exp(coefficient);
    entry.odds_ratio_elasticity = -coefficient;
  }
  for (const Sensitivity& entry : entries) {
    table.add_row(entry.line->term, entry.line->estimand);
    if (!odds_ratios.empty()) {
      table.set("odds_ratio", entry.odds_ratio)
          .set("odds_ratio_elasticity", entry.odds_ratio_elasticity);
    }
    if (!effects.empty())
      table.set("effect", entry.effect).set("effect_elasticity", entry.effect_elasticity);
  }
  return table;
}

}  // namespace logitude
