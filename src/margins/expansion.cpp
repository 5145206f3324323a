#include "margins/expansion.hpp"

#include <algorithm>
#include <cmath>

namespace logitude {
namespace {

struct Size {
  double value = 0;
  double gradient = 0;
};

double steepness(double derivative, double column_size) {
  return std::abs(derivative) / (column_size > 0 ? column_size : 1);
}

double steepness(std::span<const double> gradient, const WorkingBasis& basis) {
  double total = 0;
  for (std::size_t j = 0; j < gradient.size(); ++j)
    total += steepness(gradient[j], basis.column_sizes[j]);
  return total;
}

/// A model's form makes some estimates constant, as a linear model does an interaction effect. What
/// is left of the `terms` that cancel there is rounding, and rounding over rounding looks
/// significant.
void remove_rounding(Expansion& expansion, Size terms, const std::deque<Margins>& sources) {
  double left = 0;
  for (std::size_t s = 0; s < sources.size(); ++s)
    left += steepness(expansion.gradients[s], sources[s].basis());
  if (!(left <= cancellation * terms.gradient) || std::isinf(terms.gradient)) return;
  for (Vector& gradient : expansion.gradients) std::ranges::fill(gradient, 0);
  expansion.margins.clear();
  if (std::abs(expansion.value) <= cancellation * terms.value) expansion.value = 0;
}

}  // namespace

Evaluation::Evaluation(const std::deque<Margins>& sources, const Runner& runner,
                       Gradients gradients)
    : sources_(sources) {
  for (const Margins& source : sources) {
    const MarginRequest& request = source.request();
    totals_.push_back(request.margins.empty() ? MarginTotals()
                                              : runner.reduce(MarginPass{request, gradients}));
  }
}

const MarginTotals::Group* Evaluation::group_of(const Leaf& leaf) const {
  const auto& groups = totals_[leaf.source].groups;
  const auto found = groups.find(leaf.group);
  return found == groups.end() ? nullptr : &found->second;
}

double Evaluation::value_of(const Leaf& leaf) const {
  if (leaf.kind == Leaf::Kind::coefficient) {
    return sources_[leaf.source].request().coefficients[leaf.position];
  }
  const MarginTotals::Group* group = group_of(leaf);
  if (group == nullptr) return missing;
  const Vector& sums = leaf.kind == Leaf::Kind::margin ? group->values : group->complements;
  return sums[leaf.position] / group->weight;
}

double Evaluation::value_of(const Estimate& estimate) {
  linearisation_.compute(estimate, 1,
                         [&](const Leaf& leaf, double* out) { *out = value_of(leaf); });
  return *linearisation_.value();
}

Expansion Evaluation::expand(const Estimate& estimate) {
  Expansion expansion{.value = value_of(estimate),
                      .gradients = std::vector<Vector>(sources_.size())};
  Size terms;
  for (const auto& [leaf, derivative] : linearisation_.partials()) {
    const WorkingBasis& basis = sources_[leaf.source].basis();
    Vector& gradient = expansion.gradients[leaf.source];
    gradient.resize(basis.columns);
    terms.value += std::abs(*derivative * value_of(leaf));
    if (leaf.kind == Leaf::Kind::coefficient) {
      gradient[leaf.position] += *derivative;
      terms.gradient += steepness(*derivative, basis.column_sizes[leaf.position]);
      continue;
    }
    const MarginTotals::Group* group = group_of(leaf);
    if (group == nullptr) return {.absence = Absence::no_rows};
    if (!std::isfinite(value_of(leaf))) return {.absence = Absence::undefined};
    const double factor = (leaf.kind == Leaf::Kind::margin ? 1 : -1) * *derivative / group->weight;
    add(gradient, group->gradients.column(leaf.position), factor);
    terms.gradient += std::abs(factor) * steepness(group->gradients.column(leaf.position), basis);
    expansion.margins.push_back({leaf, *derivative, value_of(leaf), group->weight});
  }
  if (std::isnan(expansion.value)) return {.absence = Absence::undefined};
  remove_rounding(expansion, terms, sources_);
  for (std::size_t s = 0; s < sources_.size(); ++s) {
    Vector& gradient = expansion.gradients[s];
    if (gradient.empty()) continue;
    const WorkingBasis& basis = sources_[s].basis();
    // Coefficients alone are reported as fitted, with the dropped ones at 0.
    if (!expansion.margins.empty() && std::isfinite(expansion.value) &&
        !basis.identifies(gradient)) {
      return {.absence = Absence::unidentified};
    }
    gradient = basis.gradient(gradient);
  }
  return expansion;
}

}  // namespace logitude
