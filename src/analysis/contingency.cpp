#include "analysis/contingency.hpp"

#include <map>
#include <numeric>
#include <utility>

#include "estimates/linearisation.hpp"

namespace logitude {

Contingency::Contingency(const CellPass& pass, CellTotals totals)
    : totals_(std::move(totals)),
      layers_(pass.factors.size() > 1 ? pass.factors[1].levels.size() : 1),
      is_simple_(!pass.sample.weight && !pass.sampling.has_units()) {
  if (pass.sampling.has_units()) {
    covariance_ = totals_.by_cluster.variance(pass.sampling);
    return;
  }
  const double n = std::reduce(totals_.counts.begin(), totals_.counts.end());
  variances_.resize(totals_.squares.size());
  add(variances_, totals_.squares, is_simple_ ? 1 : n / (n - 1));
}

OutcomeCounts Contingency::sum(const Vector& cells, std::size_t level, Layer layer) const {
  OutcomeCounts counts;
  for (std::size_t k = layer.value_or(0); k <= layer.value_or(layers_ - 1); ++k) {
    const std::size_t group = (level * layers_) + k;
    counts += {.events = cells[(2 * group) + 1], .others = cells[2 * group]};
  }
  return counts;
}

Estimate Contingency::total(std::size_t outcome, std::size_t level, Layer layer) const {
  Estimate total;
  for (std::size_t k = layer.value_or(0); k <= layer.value_or(layers_ - 1); ++k) {
    const auto cell = static_cast<std::uint32_t>((2 * ((level * layers_) + k)) + outcome);
    total = std::move(total) + Estimate(Leaf{.kind = Leaf::Kind::margin, .position = cell});
  }
  return total;
}

OutcomeCounts Contingency::counts(std::size_t level, Layer layer) const {
  return sum(totals_.counts, level, layer);
}

OutcomeCounts Contingency::weights(std::size_t level, Layer layer) const {
  return sum(totals_.weights, level, layer);
}

Estimate Contingency::events(std::size_t level, Layer layer) const {
  return total(1, level, layer);
}
Estimate Contingency::others(std::size_t level, Layer layer) const {
  return total(0, level, layer);
}

Joint Contingency::joint(std::span<const Estimate> estimates) const {
  Joint joint{.covariance = Matrix(estimates.size(), estimates.size()),
              .absences = std::vector(estimates.size(), Absence::none)};
  // An estimate involves few of the cells, so its gradient is kept by cell.
  std::vector<std::map<std::size_t, double>> gradients;
  Linearisation linear;
  for (const Estimate& estimate : estimates) {
    linear.compute(estimate, 1, [this](const Leaf& leaf, double* out) {
      *out = totals_.weights[leaf.position];
    });
    joint.values.push_back(*linear.value());
    auto& gradient = gradients.emplace_back();
    for (const auto& [leaf, derivative] : linear.partials()) gradient[leaf.position] += *derivative;
  }
  for (std::size_t j = 0; j < gradients.size(); ++j) {
    Vector with_cells(totals_.weights.size());
    for (const auto& [cell, slope] : gradients[j]) {
      if (covariance_.empty()) {
        with_cells[cell] = slope * variances_[cell];
      } else {
        add(with_cells, covariance_.column(cell), slope);
      }
    }
    for (std::size_t i = 0; i < gradients.size(); ++i) {
      for (const auto& [cell, slope] : gradients[i])
        joint.covariance(i, j) += slope * with_cells[cell];
    }
  }
  return joint;
}

}  // namespace logitude
