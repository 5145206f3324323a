#include "margins/margins.hpp"

#include <algorithm>

#include "base/missing.hpp"

namespace logitude {

Circumstances Circumstances::after(Substitution substitution) const {
  Circumstances result = *this;
  result.scenario.insert(result.scenario.begin(), std::move(substitution));
  return result;
}

Margins::Margins(const Fit& fit, Population population, std::uint32_t source)
    : fit_(fit),
      source_(source),
      basis_(fit.specification.joint_basis()),
      request_{fit.specification, basis_.coefficients(fit.parameters), std::move(population)} {}

void Margins::move_to(Sample sample, std::span<const double> parameters) {
  request_.specification.sample = std::move(sample);
  request_.coefficients = basis_.coefficients(parameters);
}

Estimate Margins::coefficient(std::size_t position) const {
  return Estimate({Leaf::Kind::coefficient, source_, static_cast<std::uint32_t>(position)});
}

Estimate Margins::probability(const Circumstances& where) { return derivative(where, {}); }

Estimate Margins::log_odds(const Circumstances& where) {
  if (!is_possible(where.scenario, {})) return missing;
  const Leaf event = leaf(
      {.scenario = where.scenario, .outcome = where.outcome, .with_complement = true}, where.group);
  Leaf other = event;
  other.kind = Leaf::Kind::complement;
  return log(Estimate(event) / Estimate(other));
}

Estimate Margins::derivative(const Circumstances& where, std::vector<Direction> directions) {
  return average({where.scenario, std::move(directions), where.outcome}, where.group);
}

Estimate Margins::derivative_of_logarithm(const Circumstances& where,
                                          std::vector<Direction> directions) {
  return average({where.scenario, std::move(directions), where.outcome, true}, where.group);
}

// A variable that moves each index at one speed in every row has the slope Σ speed ×
// mean(∂p/∂index). All such variables share those means, so that a hundred slopes cost no more than
// one.
Estimate Margins::average(Margin margin, std::size_t group) {
  if (!is_possible(margin.scenario, margin.directions)) return missing;
  if (margin.directions.size() != 1) return Estimate(leaf(std::move(margin), group));
  const Specification& specification = request_.specification;
  std::vector<std::pair<std::size_t, Estimate>> speeds;
  for (std::size_t a = 0; a < specification.indices.size(); ++a) {
    for (const Part& part : parts_along(specification, a, margin.directions, margin.scenario)) {
      if (!part.value.is_number() || !part.codings.empty() || part.column < 0) {
        return Estimate(leaf(std::move(margin), group));
      }
      speeds.emplace_back(
          a, part.value.numbers[0] * coefficient(specification.first_coefficient(a) + part.column));
    }
  }
  if (speeds.empty()) return Estimate(leaf(std::move(margin), group));
  Estimate slope;
  for (auto& [index, speed] : speeds) {
    margin.directions[0] = {.kind = Direction::Kind::index, .index = index};
    slope = std::move(slope) + (std::move(speed) * Estimate(leaf(margin, group)));
  }
  return slope;
}

bool Margins::is_possible(const Scenario& scenario, std::span<const Direction> directions) const {
  const auto holds = [&](const ReadyMade& relation) { return relation.holds_in(scenario); };
  const auto parts_a_pair = [&](const Direction& direction) {
    return direction.kind != Direction::Kind::index && is_tied(direction.variable, fit_.ready_made);
  };
  return std::ranges::all_of(fit_.ready_made, holds) &&
         std::ranges::none_of(directions, parts_a_pair);
}

Leaf Margins::leaf(Margin margin, std::size_t group) {
  if (!fit_.gives_probabilities()) throw NoAnswerError{fit_.why_no_probabilities};
  const auto [entry, is_new] = positions_.try_emplace(margin, request_.margins.size());
  if (is_new) request_.margins.push_back(std::move(margin));
  return {Leaf::Kind::margin, source_, entry->second, static_cast<std::uint32_t>(group)};
}

std::size_t Margins::Hash::operator()(const Margin& margin) const {
  std::size_t hash = margin.outcome;
  const auto mix = [&](const Expression& part) {
    hash = (hash * 1'000'003) ^ ExpressionHash()(part);
  };
  for (const Substitution& substitution : margin.scenario) {
    mix(substitution.variable);
    mix(substitution.values.front());
  }
  for (const Direction& direction : margin.directions) mix(direction.variable);
  return hash;
}

}  // namespace logitude
