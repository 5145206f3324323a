#include "numeric/sample_statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/missing.hpp"

namespace logitude {

Vector finite_values(std::span<const double> values) {
  Vector finite;
  std::ranges::copy_if(values, back_inserter(finite), [](double x) { return std::isfinite(x); });
  return finite;
}

Matrix sample_covariance(const Matrix& columns) {
  std::vector<std::size_t> present;
  std::vector<std::size_t> rows(columns.rows());
  std::iota(rows.begin(), rows.end(), 0);
  for (std::size_t j = 0; j < columns.columns(); ++j) {
    if (finite_values(columns.column(j)).empty()) continue;
    present.push_back(j);
    std::erase_if(rows, [&](std::size_t i) { return !std::isfinite(columns(i, j)); });
  }
  const auto n = static_cast<double>(rows.size());
  Matrix centred(rows.size(), columns.columns());
  for (const std::size_t j : present) {
    // Starting from a value of its own leaves a constant column exactly 0.
    const std::span<double> column = centred.column(j);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      column[i] = columns(rows[i], j) - columns(rows[0], j);
    }
    const double mean = std::reduce(column.begin(), column.end()) / n;
    for (double& x : column) x -= mean;
  }
  return (n > 1 ? 1 / (n - 1) : missing) * (centred.transposed() * centred);
}

double percentile(std::span<const double> sorted, double probability) {
  if (sorted.empty()) return missing;
  const auto n = static_cast<double>(sorted.size());
  const double position = std::clamp((n + 1) * probability, 1.0, n) - 1;
  return std::lerp(sorted[static_cast<std::size_t>(position)],
                   sorted[static_cast<std::size_t>(std::ceil(position))],
                   position - std::floor(position));
}

}  // namespace logitude
