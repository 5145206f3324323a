#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "numeric/buffer.hpp"

/// Loops over a block's rows, compiled for each vector width and chosen when first called. They
/// neither allocate nor throw. A null `weight` or `values` stands for ones.
namespace logitude::kernel {

double dot(const double* a, const double* weight, std::size_t rows);
/// out = a × b, which may be in place.
void multiply(const double* a, const double* b, std::size_t rows, double* out);
/// out += a × b.
void add_product(const double* a, const double* b, std::size_t rows, double* out);
/// out = a + shift, which may be in place.
void shift(const double* a, double shift, std::size_t rows, double* out);
/// out += Σ coefficients[j] × columns[j].
void add_combination(Arrays columns, const double* coefficients, std::size_t rows, double* out);

/// out[l × stride + r] += left[l] · right[r].
void cross_products(Arrays left, Arrays right, std::size_t rows, double* out, std::size_t stride);

/// One entry in each row of a sparse matrix.
struct Coded {
  const std::int32_t* columns = nullptr;
  const double* values = nullptr;
  double scale = 1;

  [[nodiscard]] double value(std::size_t row) const { return values != nullptr ? values[row] : 1; }
};

/// out += table[column] × value × scale.
void add_gathered(const Coded& entries, const double* table, std::size_t rows, double* out);

/// How many values `scatter_rows` may touch at once. Its `stride` is a multiple of this.
inline constexpr std::size_t scatter_width = 8;

/// out[column × stride + r] += value × scale × right[r], for each row and each of `entries`.
void scatter_rows(std::span<const Coded> entries, Arrays right, std::size_t rows, double* out,
                  std::size_t stride);

struct Moments {
  double low = 0;  ///< Of the values that are not NaN.
  double high = 0;
  double sum = 0;      ///< Weighted, of the values less `origin`. NaN if any value is.
  double squares = 0;  ///< Likewise.
  bool whole = false;
};

Moments moments(const double* values, const double* weight, double origin, std::size_t rows);

}  // namespace logitude::kernel
