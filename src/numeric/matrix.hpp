#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace logitude {

using Vector = std::vector<double>;

/// A small dense matrix, stored by column. Eigen does the arithmetic, out of sight of the many
/// files that only pass matrices around.
class Matrix {
 public:
  Matrix() = default;
  /// Of zeros.
  Matrix(std::size_t rows, std::size_t columns)
      : rows_(rows), columns_(columns), values_(rows * columns) {}
  static Matrix identity(std::size_t size);

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }
  [[nodiscard]] bool empty() const { return values_.empty(); }
  [[nodiscard]] const double* data() const { return values_.data(); }
  double* data() { return values_.data(); }

  double operator()(std::size_t row, std::size_t column) const {
    return values_[(column * rows_) + row];
  }
  double& operator()(std::size_t row, std::size_t column) {
    return values_[(column * rows_) + row];
  }
  [[nodiscard]] std::span<const double> column(std::size_t j) const {
    return {data() + (j * rows_), rows_};
  }
  std::span<double> column(std::size_t j) { return {data() + (j * rows_), rows_}; }

  [[nodiscard]] Matrix transposed() const;
  [[nodiscard]] Matrix select(std::span<const std::size_t> rows,
                              std::span<const std::size_t> columns) const;
  /// Overwrites the block whose first entry is at (`row`, `column`).
  void place(std::size_t row, std::size_t column, const Matrix& block);
  /// Adds `factor` u v'.
  void add_outer(std::span<const double> u, std::span<const double> v, double factor = 1);

  Matrix& operator+=(const Matrix& other);
  Matrix& operator*=(double factor);

  template <class Archive>
  void serialize(Archive& archive) {
    archive(rows_, columns_, values_);
  }

 private:
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  Vector values_;
};

Matrix operator*(const Matrix& a, const Matrix& b);
Vector operator*(const Matrix& a, std::span<const double> v);
Matrix operator*(double factor, Matrix a);
Matrix operator+(Matrix a, const Matrix& b);

/// J' V J: the covariance of the combinations in the columns of `j`.
Matrix congruence(const Matrix& v, const Matrix& j);

double dot(std::span<const double> a, std::span<const double> b);
/// a += factor b.
void add(std::span<double> a, std::span<const double> b, double factor = 1);

}  // namespace logitude
