#pragma once

#include <vector>

#include "formula/expression.hpp"
#include "formula/kernels.hpp"

namespace logitude {

/// A function made of polynomials. Each is written about an origin of its own, near where it
/// applies, so that an argument far from zero, such as a calendar year, loses no digits.
struct Piecewise {
  struct Piece {
    double from = 0;  ///< It applies from here to where the next starts; the first has no start.
    double origin = 0;
    std::vector<double> coefficients;  ///< Of 1, (x - origin) and so on. As many in every piece.
  };

  std::vector<Piece> pieces;

  /// The function that an `Op::piecewise` node holds.
  static Piecewise of(const Expression& node);
  /// The node that applies this function to `x`.
  [[nodiscard]] Expression at(Expression x) const;
  [[nodiscard]] Piecewise derivative() const;
};

/// The kernel of an `Op::piecewise` node, whose `numbers` are the constants.
void evaluate_piecewise(const Operands& operands);

}  // namespace logitude
