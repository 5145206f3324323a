#pragma once

#include <deque>
#include <vector>

#include "design/block_matrix.hpp"

namespace logitude {

/// Each row's gradient in a model's coefficients, built as a sum of weighted block matrices.
/// Entries in the same column are added up first, so that what should cancel does.
class RowGradient {
 public:
  explicit RowGradient(std::size_t coefficients) : dense_entry_(coefficients) {}

  void clear(std::size_t rows);
  /// Adds `x`, whose column 0 is coefficient `first`, with each row times sign × `multiplier`.
  void add(const BlockMatrix& x, std::size_t first, const double* multiplier, double sign = 1);
  void add_to_coefficient(std::size_t position, const double* amounts);

  [[nodiscard]] const BlockMatrix& matrix() const { return matrix_; }

 private:
  struct Coded {
    const std::int32_t* columns;  // As they came, without `first`.
    std::size_t first;
    double* values;
  };

  double* zeros();
  double* dense(std::size_t position);
  double* coded(const std::int32_t* columns, std::size_t first);
  void accumulate(const double* values, double scale, const double* multiplier, double* sums);

  BlockMatrix matrix_;
  std::vector<double*> dense_entry_;
  std::vector<Coded> coded_;
  std::deque<Buffer> buffers_;
  std::size_t buffers_used_ = 0;
  std::deque<BasicBuffer<std::int32_t>> shifted_;
  Buffer product_;
};

}  // namespace logitude
