#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "formula/expression.hpp"

// The loops that evaluate one node of an expression on a block. None allocates or throws.
namespace logitude {

struct Operands {
  std::array<const double*, 3> inputs{};
  std::span<const double> constants;  ///< What the node fixes for all rows: breaks, a table.
  std::size_t size = 0;
  double* out = nullptr;  ///< Overlaps no input.
};

using RowKernel = void (*)(const Operands&);

/// Sets each output to `Formula` of that row's `Arity` inputs, in a loop that can be vectorised.
template <std::size_t Arity, auto Formula>
void each_row(const Operands& operands) {
  const auto [a, b, c] = operands.inputs;
  double* __restrict out = operands.out;
  for (std::size_t i = 0, size = operands.size; i < size; ++i) {
    if constexpr (Arity == 1) out[i] = Formula(a[i]);
    if constexpr (Arity == 2) out[i] = Formula(a[i], b[i]);
    if constexpr (Arity == 3) out[i] = Formula(a[i], b[i], c[i]);
  }
}

/// The kernel of an arithmetic, comparing or logical operator.
RowKernel kernel_of(Expression::Op op);

/// The constant at the position that the input gives.
void look_up(const Operands& operands);
/// Whether the input is among the increasing constants.
void is_member(const Operands& operands);
/// The position of the interval (a, b] that holds the input, among the increasing constants.
void interval_closed_above(const Operands& operands);
/// Likewise for intervals [a, b).
void interval_closed_below(const Operands& operands);

}  // namespace logitude
