#include "design/block_matrix.hpp"

#include <algorithm>
#include <array>

#include "base/missing.hpp"

namespace logitude {
namespace {

/// Dense columns go to the kernels this many at a time, from the stack.
constexpr std::size_t batch = 32;

void add_dense_product(std::span<const BlockMatrix::Dense> dense, const double* b, std::size_t rows,
                       double* out, double factor) {
  std::array<const double*, batch> columns;
  std::array<double, batch> coefficients;
  std::size_t count = 0;
  for (const BlockMatrix::Dense& entry : dense) {
    columns[count] = entry.values;
    coefficients[count] = factor * entry.scale * b[entry.column];
    if (coefficients[count] != 0) ++count;
    if (count == batch) {
      kernel::add_combination(columns, coefficients.data(), rows, out);
      count = 0;
    }
  }
  if (count > 0) kernel::add_combination({columns.data(), count}, coefficients.data(), rows, out);
}

void add_coded_product(const BlockMatrix& x, const double* b, double* out, double factor) {
  for (const kernel::Coded& entry : x.coded) {
    kernel::add_gathered({entry.columns, entry.values, entry.scale * factor}, b, x.rows, out);
  }
}

}  // namespace

ByColumn ByColumn::weights(std::span<const double> values) {
  ByColumn result(values.size());
  std::ranges::copy(values, result.data());
  return result;
}

ByColumn ByColumn::coefficients(std::span<const double> values) {
  ByColumn result = weights(values);
  result.data()[unknown_column] = missing;
  result.data()[offset_column] = 1;
  return result;
}

void add_product(const BlockMatrix& x, const double* b, double* out, double factor) {
  add_dense_product(x.dense, b, x.rows, out, factor);
  add_coded_product(x, b, out, factor);
}

void multiply(const BlockMatrix& x, const ByColumn& b, double* out) {
  std::fill_n(out, x.rows, 0);
  add_product(x, b.data(), out);
}

void add_transposed_product(const BlockMatrix& x, const double* v, double* out) {
  for (const BlockMatrix::Dense& entry : x.dense) {
    out[entry.column] += entry.scale * kernel::dot(entry.values, v, x.rows);
  }
  for (const kernel::Coded entry : x.coded) {
    for (std::size_t i = 0; i < x.rows; ++i) {
      out[entry.columns[i]] += entry.scale * entry.value(i) * v[i];
    }
  }
}

QuadraticForm::QuadraticForm(const Matrix& symmetric, std::span<const std::size_t> places,
                             std::size_t columns)
    : padded_(spare_columns + columns, spare_columns + columns) {
  for (std::size_t j = 0; j < places.size(); ++j) {
    for (std::size_t i = 0; i < places.size(); ++i) {
      padded_(spare_columns + places[i], spare_columns + places[j]) = symmetric(i, j);
    }
  }
}

void QuadraticForm::evaluate(const BlockMatrix& x, double* out) {
  std::fill_n(out, x.rows, 0);
  double* partner = scratch_.with_room(x.rows);
  // Each pair of entries is taken once, and doubled.
  const std::span dense(x.dense);
  for (std::size_t p = 0; p < dense.size(); ++p) {
    const double* a = column(dense[p].column);
    std::fill_n(partner, x.rows, 0);
    add_dense_product(dense.subspan(p, 1), a, x.rows, partner, dense[p].scale);
    add_dense_product(dense.first(p), a, x.rows, partner, 2 * dense[p].scale);
    add_coded_product(x, a, partner, 2 * dense[p].scale);
    kernel::add_product(partner, dense[p].values, x.rows, out);
  }
  for (std::size_t p = 0; p < x.coded.size(); ++p) {
    for (std::size_t q = 0; q <= p; ++q) {
      const kernel::Coded a = x.coded[p], b = x.coded[q];
      const double scale = (p == q ? 1 : 2) * a.scale * b.scale;
      for (std::size_t i = 0; i < x.rows; ++i) {
        out[i] += scale * a.value(i) * b.value(i) * column(a.columns[i])[b.columns[i]];
      }
    }
  }
}

}  // namespace logitude
