#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "design/block_matrix.hpp"
#include "numeric/buffer.hpp"

namespace logitude {

/// Rows of a block whose outcomes are not independent.
struct RowGroup {
  std::size_t first = 0;
  std::size_t end = 0;
  double weight = 0;  ///< Of the group as a whole, apart from its rows' frequencies.

  [[nodiscard]] std::size_t size() const { return end - first; }
};

/// What happened in a block of rows, and the model's indices there.
struct Observed {
  std::size_t rows = 0;
  const double* outcome = nullptr;
  const double* weight = nullptr;  ///< Null for ones.
  Arrays indices;

  // What a likelihood of whole groups needs besides.
  std::span<const std::uint32_t> group_ends;
  const double* frequency = nullptr;  ///< The part of `weight` that repeats a row within its group.
  std::span<const BlockMatrix* const> matrices;  ///< The working matrix of each index.

  [[nodiscard]] double copies(std::size_t row) const {
    return frequency != nullptr ? frequency[row] : 1;
  }
  [[nodiscard]] RowGroup group(std::size_t position) const {
    RowGroup group{position > 0 ? group_ends[position - 1] : 0, group_ends[position]};
    std::size_t row = group.first;
    while (row < group.end && copies(row) == 0) ++row;
    if (row < group.end) group.weight = weight != nullptr ? weight[row] / copies(row) : 1;
    return group;
  }
};

/// Where the weighted derivatives of the log-likelihood in each row's indices go.
struct RowDerivatives {
  MutableArrays scores;      ///< One for each index.
  MutableArrays curvatures;  ///< Minus the second derivatives, one for each `index_pair`.
  /// If wanted: what the ties between a group's rows take from the information that the curvatures
  /// give. It is added to, over the matrices' columns side by side. Only its symmetric part counts.
  Matrix* coupling = nullptr;
};

/// The position of the pair of indices a ≥ b.
constexpr std::size_t index_pair(std::size_t a, std::size_t b) { return (a * (a + 1) / 2) + b; }

/// How likely the outcomes are, given the indices. Each thread has its own.
class Likelihood {
 public:
  Likelihood() = default;
  Likelihood(const Likelihood&) = delete;
  Likelihood& operator=(const Likelihood&) = delete;
  virtual ~Likelihood() = default;

  /// The weighted log-likelihood of the block.
  virtual double evaluate(const Observed& observed, const RowDerivatives& out) = 0;
};

}  // namespace logitude
