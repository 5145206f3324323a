#include "design/working_basis.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace logitude {

WorkingBasis WorkingBasis::plain(std::size_t columns) {
  WorkingBasis basis{.columns = columns,
                     .kept = std::vector<std::size_t>(columns),
                     .column_sizes = Vector(columns, 1),
                     .parameter_sizes = Vector(columns, 1)};
  std::iota(basis.kept.begin(), basis.kept.end(), 0);
  return basis;
}

std::vector<std::size_t> WorkingBasis::places() const {
  std::vector<std::size_t> result = kept;
  for (std::size_t r = 0; r < replaced.size(); ++r) {
    result[std::ranges::lower_bound(kept, replaced[r].column) - kept.begin()] = columns + r;
  }
  return result;
}

Vector WorkingBasis::spread(std::span<const double> parameters) const {
  Vector result(working_columns());
  const std::vector<std::size_t> where = places();
  for (std::size_t i = 0; i < where.size(); ++i) result[where[i]] = parameters[i];
  return result;
}

Vector WorkingBasis::coefficients(std::span<const double> parameters) const {
  Vector result = spread(parameters);
  for (std::size_t r = 0; r < replaced.size(); ++r) {
    add(std::span(result).first(columns), replaced[r].weights, result[columns + r]);
  }
  result.resize(columns);
  return result;
}

Vector WorkingBasis::gradient(std::span<const double> in_coefficients) const {
  Vector result;
  result.reserve(kept.size());
  for (const std::size_t place : places()) {
    result.push_back(place < columns ? in_coefficients[place]
                                     : dot(replaced[place - columns].weights, in_coefficients));
  }
  return result;
}

bool WorkingBasis::identifies(std::span<const double> in_coefficients) const {
  if (dropped.empty()) return true;
  double steepest = 0;
  for (std::size_t j = 0; j < columns; ++j) {
    if (column_sizes[j] == 0) continue;
    steepest = std::max(steepest, std::abs(in_coefficients[j]) / column_sizes[j]);
  }
  // Moving the coefficients along a dropped combination changes no fitted value.
  return std::ranges::all_of(dropped, [&](const Combination& null) {
    return std::abs(dot(null.weights, in_coefficients)) <=
           identification_tolerance * steepest * length(null);
  });
}

double WorkingBasis::length(const Combination& combination) const {
  double total = 0;
  for (std::size_t j = 0; j < columns; ++j) {
    total += std::abs(combination.weights[j]) * column_sizes[j];
  }
  return total;
}

WorkingReader::WorkingReader(const WorkingBasis& basis) : columns_(basis.columns) {
  for (const auto& replacement : basis.replaced) {
    replacements_.push_back(ByColumn::weights(replacement.weights));
  }
}

const BlockMatrix& WorkingReader::extend(const BlockMatrix& x) {
  if (replacements_.empty()) return x;
  extended_ = x;
  const MutableArrays values = values_.with_room(replacements_.size(), x.rows);
  for (std::size_t r = 0; r < values.size(); ++r) {
    multiply(x, replacements_[r], values[r]);
    extended_.dense.push_back({static_cast<std::int32_t>(columns_ + r), values[r]});
  }
  return extended_;
}

}  // namespace logitude
