#include "design/product_screen.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

namespace logitude {
namespace {

/// How far rounding may take one of a column's largest values from the product, relatively.
constexpr double slack = 0.04;

/// The residual sum of squares of `y` on a constant and some columns, by Gram-Schmidt.
double unexplained(const Vector& y, std::vector<Vector> columns) {
  columns.emplace(columns.begin(), y.size(), 1);
  columns.push_back(y);
  for (auto column = columns.begin(); column + 1 != columns.end(); ++column) {
    const double squares = dot(*column, *column);
    if (squares == 0) continue;
    for (auto later = column + 1; later != columns.end(); ++later) {
      add(*later, *column, -dot(*later, *column) / squares);
    }
  }
  return dot(columns.back(), columns.back());
}

/// `top` is the row of the largest |y|.
std::optional<double> multiple_of_product(const Vector& y, const Vector& a, const Vector& b,
                                          std::size_t top) {
  const double rough = y[top] / (a[top] * b[top]);
  const double allowed = 2 * slack * std::abs(y[top]);
  for (std::size_t i = 0; i < y.size(); ++i) {
    if (!(std::abs(y[i] - (rough * a[i] * b[i])) <= allowed)) return std::nullopt;
  }
  Vector product(y.size());
  std::ranges::transform(a, b, product.begin(), std::multiplies());
  const double multiple = dot(y, product) / dot(product, product);
  Vector residual = y;
  add(residual, product, -multiple);
  const double squares = dot(residual, residual);
  // A shared outlier, or a factor that hardly varies, makes any product fit. So would a sum.
  const double total = unexplained(y, {});
  const double beyond_sum = &a == &b ? unexplained(y, {a}) : unexplained(y, {a, b});
  const bool is_plain =
      squares < 1e-3 * total && squares < beyond_sum / 16 && beyond_sum > 1e-20 * total;
  return is_plain ? std::optional(multiple) : std::nullopt;
}

}  // namespace

// Between the two rows where the target is largest, it changes by the product of its factors'
// ratios. With the ratios sorted, each first factor leaves only a few second ones to try.
std::vector<ProductCandidate> screen_products(std::span<const Vector> columns, std::size_t target) {
  const Vector& y = columns[target];
  std::vector<std::size_t> rows(y.size());
  std::iota(rows.begin(), rows.end(), 0);
  constexpr std::size_t fewest_rows = 8;
  if (rows.size() < fewest_rows) return {};
  std::ranges::partial_sort(rows, rows.begin() + 2, std::greater(),
                            [&](std::size_t i) { return std::abs(y[i]); });
  const auto ratio_of = [&](const Vector& x) { return x[rows[1]] / x[rows[0]]; };
  if (!std::isnormal(ratio_of(y))) return {};

  using Ratio = std::pair<double, std::size_t>;
  std::vector<Ratio> ratios;
  for (std::size_t j = 0; j < columns.size(); ++j) {
    const double ratio = ratio_of(columns[j]);
    if (j != target && std::isnormal(ratio)) ratios.emplace_back(ratio, j);
  }
  std::ranges::sort(ratios);
  // Among rare dummies, a few rows can leave many. The first will do to check on all rows.
  constexpr std::size_t most_candidates = 8;
  std::vector<ProductCandidate> candidates;
  for (const auto& [ratio, first] : ratios) {
    const double needed = ratio_of(y) / ratio;
    const double reach = slack * std::abs(needed);
    auto other = std::ranges::lower_bound(ratios, needed - reach, {}, &Ratio::first);
    for (; other != ratios.end() && other->first <= needed + reach; ++other) {
      const std::size_t second = other->second;
      if (second < first) continue;
      if (const auto multiple = multiple_of_product(y, columns[first], columns[second], rows[0])) {
        candidates.push_back({first, second, *multiple});
        if (candidates.size() == most_candidates) return candidates;
      }
    }
  }
  return candidates;
}

}  // namespace logitude
