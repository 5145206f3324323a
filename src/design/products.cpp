#include "design/products.hpp"

#include <algorithm>
#include <utility>

namespace logitude {
namespace {

constexpr std::size_t strip = kernel::scatter_width;

}  // namespace

TransposedProduct::TransposedProduct(std::size_t columns, std::size_t width)
    : columns_(columns), width_(width), stride_(strip * ((width + strip - 1) / strip)) {}

void TransposedProduct::add(const BlockMatrix& x, Arrays g, std::size_t first) {
  add_dense(x, g, first, 0);
  add_coded(x, g, first);
}

void TransposedProduct::add_dense(const BlockMatrix& x, Arrays g, std::size_t first,
                                  std::size_t first_entry) {
  if (dense_sums_.empty()) {
    dense_ = x.dense;
    dense_sums_.resize(dense_.size() * width_);
  }
  if (first_entry >= dense_.size()) return;
  arrays_.clear();
  for (const auto& entry : std::span(x.dense).subspan(first_entry)) arrays_.push_back(entry.values);
  kernel::cross_products(arrays_, g, x.rows, &dense_sums_[(first_entry * width_) + first], width_);
}

void TransposedProduct::add_coded(const BlockMatrix& x, Arrays g, std::size_t first) {
  if (x.coded.empty()) return;
  const std::size_t size = (spare_columns + columns_) * stride_;
  if (!std::exchange(has_coded_, true)) std::fill_n(coded_sums_.with_room(size), size, 0);
  double* origin = coded_sums_.data() + (spare_columns * stride_) + first;
  kernel::scatter_rows(x.coded, g, x.rows, origin, stride_);
}

Matrix TransposedProduct::take() {
  Matrix product(columns_, width_);
  if (std::exchange(has_coded_, false)) {
    for (std::size_t column = 0; column < columns_; ++column) {
      const double* sums = coded_sums_.data() + ((spare_columns + column) * stride_);
      for (std::size_t j = 0; j < width_; ++j) product(column, j) = sums[j];
    }
  }
  for (std::size_t entry = 0; entry < dense_.size(); ++entry) {
    if (dense_[entry].column < 0) continue;
    for (std::size_t j = 0; j < width_; ++j) {
      product(dense_[entry].column, j) += dense_[entry].scale * dense_sums_[(entry * width_) + j];
    }
  }
  dense_.clear();
  dense_sums_.clear();
  return product;
}

Arrays CrossProduct::weighted(const BlockMatrix& z, std::size_t first, std::size_t most,
                              const double* weight) {
  const MutableArrays columns = scratch_.with_room(std::min(most, z.dense.size() - first), z.rows);
  for (std::size_t j = 0; j < columns.size(); ++j) {
    kernel::multiply(z.dense[first + j].values, weight, z.rows, columns[j]);
  }
  return columns;
}

void CrossProduct::add(const BlockMatrix& x, const double* weight, const BlockMatrix& z) {
  symmetric_ = &x == &z;
  if (!by_right_) by_right_.emplace(z.dense, TransposedProduct(left_columns_, z.dense.size()));
  // Half a strip stays in the L1 cache and follows the diagonal closely. Only factors need more.
  constexpr std::size_t half = strip / 2;
  const std::size_t width = x.coded.empty() ? half : strip;
  for (std::size_t first = 0; first < z.dense.size(); first += width) {
    const Arrays columns = weighted(z, first, width, weight);
    for (std::size_t j = 0; j < columns.size(); j += half) {
      by_right_->sums.add_dense(x, columns.subspan(j, std::min(half, columns.size() - j)),
                                first + j, symmetric_ ? first + j : 0);
    }
    by_right_->sums.add_coded(x, columns, first);
  }
  if (!symmetric_ && !z.coded.empty()) {
    if (!by_left_) by_left_.emplace(x.dense, TransposedProduct(right_columns_, x.dense.size()));
    for (std::size_t first = 0; first < x.dense.size(); first += strip) {
      by_left_->sums.add_coded(z, weighted(x, first, strip, weight), first);
    }
  }
  if (!x.coded.empty() && !z.coded.empty()) add_coded_pairs(x, weight, z);
}

void CrossProduct::add_coded_pairs(const BlockMatrix& x, const double* weight,
                                   const BlockMatrix& z) {
  if (pairs_.empty())
    pairs_ = Matrix(spare_columns + left_columns_, spare_columns + right_columns_);
  double* origin = &pairs_(spare_columns, spare_columns);
  const auto stride = static_cast<std::ptrdiff_t>(pairs_.rows());
  const std::size_t rows = x.rows;
  double* factors = scratch_.with_room(1, rows)[0];
  for (std::size_t q = 0; q < z.coded.size(); ++q) {
    for (std::size_t p = symmetric_ ? q : 0; p < x.coded.size(); ++p) {
      const kernel::Coded a = x.coded[p], b = z.coded[q];
      const double* amounts = weight;
      for (const double* values : {a.values, b.values}) {
        if (values == nullptr) continue;
        kernel::multiply(values, amounts, rows, factors);
        amounts = factors;
      }
      // A symmetric product is completed by adding its transpose, which doubles the diagonal.
      const double scale = a.scale * b.scale * (symmetric_ && p == q ? 0.5 : 1);
      for (std::size_t i = 0; i < rows; ++i) {
        origin[a.columns[i] + (b.columns[i] * stride)] +=
            amounts != nullptr ? scale * amounts[i] : scale;
      }
    }
  }
}

Matrix CrossProduct::take() {
  Matrix product(left_columns_, right_columns_);
  if (!pairs_.empty()) {
    for (std::size_t j = 0; j < right_columns_; ++j) {
      std::ranges::copy(pairs_.column(spare_columns + j).subspan(spare_columns),
                        product.column(j).begin());
    }
    pairs_ = {};
  }
  const auto fold = [](std::optional<Side>& side, Matrix& into) {
    if (!side) return;
    const Matrix sums = side->sums.take();
    for (std::size_t j = 0; j < side->dense.size(); ++j) {
      const BlockMatrix::Dense& entry = side->dense[j];
      if (entry.column >= 0) logitude::add(into.column(entry.column), sums.column(j), entry.scale);
    }
  };
  if (symmetric_ && by_right_) by_right_->sums.keep_lower_half();
  fold(by_right_, product);
  Matrix mirrored = symmetric_ ? product : Matrix(right_columns_, left_columns_);
  fold(by_left_, mirrored);
  return std::move(product) + mirrored.transposed();
}

void TransposedProduct::keep_lower_half() {
  for (std::size_t entry = 0; entry < dense_.size(); ++entry) {
    double* sums = &dense_sums_[entry * width_];
    sums[entry] /= 2;
    std::fill(sums + entry + 1, sums + width_, 0);
  }
}

}  // namespace logitude
