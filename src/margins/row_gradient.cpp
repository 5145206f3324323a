#include "margins/row_gradient.hpp"

#include <algorithm>

namespace logitude {

void RowGradient::clear(std::size_t rows) {
  for (const BlockMatrix::Dense& entry : matrix_.dense) dense_entry_[entry.column] = nullptr;
  matrix_.rows = rows;
  matrix_.dense.clear();
  matrix_.coded.clear();
  coded_.clear();
  buffers_used_ = 0;
}

void RowGradient::add(const BlockMatrix& x, std::size_t first, const double* multiplier,
                      double sign) {
  for (const BlockMatrix::Dense& entry : x.dense) {
    if (entry.column < 0) continue;
    accumulate(entry.values, sign * entry.scale, multiplier, dense(first + entry.column));
  }
  for (const kernel::Coded& entry : x.coded) {
    accumulate(entry.values, sign * entry.scale, multiplier, coded(entry.columns, first));
  }
}

void RowGradient::add_to_coefficient(std::size_t position, const double* amounts) {
  accumulate(nullptr, 1, amounts, dense(position));
}

void RowGradient::accumulate(const double* values, double scale, const double* multiplier,
                             double* sums) {
  double* product = product_.with_room(matrix_.rows);
  kernel::multiply(multiplier, values, matrix_.rows, product);
  logitude::add({sums, matrix_.rows}, {product, matrix_.rows}, scale);
}

double* RowGradient::zeros() {
  if (buffers_used_ == buffers_.size()) buffers_.emplace_back();
  double* values = buffers_[buffers_used_++].with_room(matrix_.rows);
  std::fill_n(values, matrix_.rows, 0);
  return values;
}

double* RowGradient::dense(std::size_t position) {
  double*& values = dense_entry_[position];
  if (values == nullptr) {
    values = zeros();
    matrix_.dense.push_back({static_cast<std::int32_t>(position), values});
  }
  return values;
}

double* RowGradient::coded(const std::int32_t* columns, std::size_t first) {
  for (const Coded& entry : coded_) {
    if (entry.columns == columns && entry.first == first) return entry.values;
  }
  if (coded_.size() == shifted_.size()) shifted_.emplace_back();
  std::int32_t* shifted = shifted_[coded_.size()].with_room(matrix_.rows);
  const auto shift = static_cast<std::int32_t>(first);
  for (std::size_t i = 0; i < matrix_.rows; ++i) {
    shifted[i] = columns[i] < 0 ? columns[i] : columns[i] + shift;
  }
  coded_.push_back({columns, first, zeros()});
  matrix_.coded.push_back({shifted, coded_.back().values});
  return coded_.back().values;
}

}  // namespace logitude
