#include "numeric/matrix.hpp"

#include <algorithm>

#include "numeric/eigen_view.hpp"
#include "numeric/kernels.hpp"

namespace logitude {
namespace {

std::vector<const double*> columns_of(const Matrix& m) {
  std::vector<const double*> columns;
  for (std::size_t j = 0; j < m.columns(); ++j) columns.push_back(m.column(j).data());
  return columns;
}

/// A' B, by the kernel that uses the widest vectors of the machine at hand.
Matrix transposed_product(const Matrix& a, const Matrix& b) {
  Matrix product(a.columns(), b.columns());
  kernel::cross_products(columns_of(b), columns_of(a), a.rows(), product.data(), a.columns());
  return product;
}

}  // namespace

Matrix Matrix::identity(std::size_t size) {
  Matrix result(size, size);
  view(result).setIdentity();
  return result;
}

Matrix Matrix::transposed() const {
  Matrix result(columns_, rows_);
  view(result) = view(*this).transpose();
  return result;
}

Matrix Matrix::select(std::span<const std::size_t> rows,
                      std::span<const std::size_t> columns) const {
  Matrix result(rows.size(), columns.size());
  for (std::size_t j = 0; j < columns.size(); ++j) {
    for (std::size_t i = 0; i < rows.size(); ++i) result(i, j) = (*this)(rows[i], columns[j]);
  }
  return result;
}

void Matrix::place(std::size_t row, std::size_t column, const Matrix& block) {
  for (std::size_t j = 0; j < block.columns(); ++j) {
    std::ranges::copy(block.column(j), this->column(column + j).begin() + row);
  }
}

void Matrix::add_outer(std::span<const double> u, std::span<const double> v, double factor) {
  for (std::size_t j = 0; j < columns_; ++j) add(column(j), u, factor * v[j]);
}

Matrix& Matrix::operator+=(const Matrix& other) {
  add(values_, other.values_);
  return *this;
}

Matrix& Matrix::operator*=(double factor) {
  view(*this) *= factor;
  return *this;
}

Matrix operator*(const Matrix& a, const Matrix& b) { return transposed_product(a.transposed(), b); }

Vector operator*(const Matrix& a, std::span<const double> v) {
  Vector product(a.rows());
  // Skipping zeros makes the variance of one coefficient cost one column, not the whole matrix.
  for (std::size_t j = 0; j < a.columns(); ++j) {
    if (v[j] != 0) add(product, a.column(j), v[j]);
  }
  return product;
}

Matrix operator*(double factor, Matrix a) { return std::move(a *= factor); }
Matrix operator+(Matrix a, const Matrix& b) { return std::move(a += b); }

Matrix congruence(const Matrix& v, const Matrix& j) {
  if (j.columns() > 1) return transposed_product(j, transposed_product(v, j));
  Matrix variance(j.columns(), j.columns());
  if (!variance.empty()) variance(0, 0) = dot(j.column(0), v * j.column(0));
  return variance;
}

double dot(std::span<const double> a, std::span<const double> b) {
  return kernel::dot(a.data(), b.data(), a.size());
}

void add(std::span<double> a, std::span<const double> b, double factor) {
  const double* column = b.data();
  kernel::add_combination({&column, 1}, &factor, a.size(), a.data());
}

}  // namespace logitude
