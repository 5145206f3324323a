#pragma once

#include <optional>

#include "design/block_matrix.hpp"

// Sums over blocks. Every block must bring the same entries, though with its own rows.
namespace logitude {

/// X' G, for a G of `width` dense columns.
class TransposedProduct {
 public:
  TransposedProduct(std::size_t columns, std::size_t width);

  /// `g` holds the columns of G from `first` on, which is a multiple of `kernel::scatter_width`.
  void add(const BlockMatrix& x, Arrays g, std::size_t first = 0);

  /// The sum so far, with a row for each column of X. It starts again from 0.
  Matrix take();

 private:
  friend class CrossProduct;
  void add_dense(const BlockMatrix& x, Arrays g, std::size_t first, std::size_t first_entry);
  void add_coded(const BlockMatrix& x, Arrays g, std::size_t first);
  /// Where G is the weighted dense entries of X: keeps what, added to its transpose, is the whole.
  void keep_lower_half();

  std::size_t columns_;
  std::size_t width_;
  std::size_t stride_;
  std::vector<BlockMatrix::Dense> dense_;
  std::vector<const double*> arrays_;
  Vector dense_sums_;  // A row for each dense entry.
  Buffer coded_sums_;  // A row for each column, the spare ones first.
  bool has_coded_ = false;
};

/// X' W Z, for a diagonal W.
class CrossProduct {
 public:
  CrossProduct(std::size_t left_columns, std::size_t right_columns)
      : left_columns_(left_columns), right_columns_(right_columns) {}

  /// If `x` and `z` are one object, only half of the work is done. A null `weight` is ones.
  void add(const BlockMatrix& x, const double* weight, const BlockMatrix& z);
  /// The sum so far. It starts again from 0.
  Matrix take();

 private:
  /// The product of a matrix with the weighted dense entries of another.
  struct Side {
    std::vector<BlockMatrix::Dense> dense;
    TransposedProduct sums;
  };

  Arrays weighted(const BlockMatrix& z, std::size_t first, std::size_t most, const double* weight);
  void add_coded_pairs(const BlockMatrix& x, const double* weight, const BlockMatrix& z);

  std::size_t left_columns_;
  std::size_t right_columns_;
  bool symmetric_ = false;
  std::optional<Side> by_right_;  // All of X by the dense entries of Z.
  std::optional<Side> by_left_;   // The coded entries of Z by the dense entries of X.
  Matrix pairs_;                  // Coded by coded, with the spare columns.
  Panel scratch_;
};

}  // namespace logitude
