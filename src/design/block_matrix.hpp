#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "design/design.hpp"
#include "numeric/kernels.hpp"
#include "numeric/matrix.hpp"

namespace logitude {

/// A design on one block of rows. Factors stay coded, and numbers are the data's own memory.
struct BlockMatrix {
  struct Dense {
    std::int32_t column = 0;
    const double* values = nullptr;
    double scale = 1;
  };

  std::size_t rows = 0;
  std::vector<Dense> dense;
  std::vector<kernel::Coded> coded;
};

/// A number for each column of a design, the spare ones included.
class ByColumn {
 public:
  /// Zeros.
  explicit ByColumn(std::size_t columns = 0) : values_(spare_columns + columns) {}
  /// Weights of a combination of the columns. The offset has no part in it.
  static ByColumn weights(std::span<const double> values);
  /// Coefficients, which give the index.
  static ByColumn coefficients(std::span<const double> values);

  /// At column 0.
  [[nodiscard]] const double* data() const { return values_.data() + spare_columns; }
  double* data() { return values_.data() + spare_columns; }
  [[nodiscard]] std::span<const double> values() const {
    return std::span(values_).subspan(spare_columns);
  }

 private:
  Vector values_;
};

/// out += factor × X b, where `b` points at column 0 of a ByColumn.
void add_product(const BlockMatrix& x, const double* b, double* out, double factor = 1);
/// out = X b.
void multiply(const BlockMatrix& x, const ByColumn& b, double* out);
/// out += X' v, where `out` points at column 0 of a ByColumn.
void add_transposed_product(const BlockMatrix& x, const double* v, double* out);

/// x' A x for each row x of a matrix, at a cost that follows its parts and not its columns.
class QuadraticForm {
 public:
  /// `symmetric` is A for the columns at `places`, among `columns` in all. The rest is 0.
  QuadraticForm(const Matrix& symmetric, std::span<const std::size_t> places, std::size_t columns);

  void evaluate(const BlockMatrix& x, double* out);

 private:
  [[nodiscard]] const double* column(std::int32_t j) const {
    return padded_.column(spare_columns + j).data() + spare_columns;
  }

  Matrix padded_;
  Buffer scratch_;
};

}  // namespace logitude
