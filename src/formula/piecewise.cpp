#include "formula/piecewise.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace logitude {
namespace {

/// A node's numbers: the count of coefficients in a piece, then each piece's fields in order.
class Packed {
 public:
  explicit Packed(std::span<const double> numbers)
      : stride_(static_cast<std::size_t>(numbers[0]) + 2), numbers_(numbers.subspan(1)) {}

  [[nodiscard]] std::size_t pieces() const { return numbers_.size() / stride_; }
  [[nodiscard]] double from(std::size_t piece) const { return numbers_[piece * stride_]; }
  [[nodiscard]] double origin(std::size_t piece) const { return numbers_[(piece * stride_) + 1]; }
  [[nodiscard]] std::span<const double> coefficients(std::size_t piece) const {
    return numbers_.subspan((piece * stride_) + 2, stride_ - 2);
  }

 private:
  std::size_t stride_;
  std::span<const double> numbers_;
};

// Horner's rule starts from 0 here, not from the last coefficient, so that NaN passes through even
// a constant piece.

void evaluate_polynomial(const Packed& function, const Operands& operands) {
  const double* x = operands.inputs[0];
  double* __restrict out = operands.out;
  const std::size_t size = operands.size;
  const double origin = function.origin(0);
  const std::span<const double> coefficients = function.coefficients(0);
  std::fill_n(out, size, 0);
  for (std::size_t power = coefficients.size(); power-- > 0;) {
    const double coefficient = coefficients[power];
    for (std::size_t i = 0; i < size; ++i) out[i] = (out[i] * (x[i] - origin)) + coefficient;
  }
}

void evaluate_pieces(const Packed& function, const Operands& operands) {
  const double* x = operands.inputs[0];
  double* __restrict out = operands.out;
  const std::size_t size = operands.size;
  // Each row's piece is found by counting, which vectorises and has no branch to mispredict.
  std::fill_n(out, size, 0);
  for (std::size_t piece = 1; piece < function.pieces(); ++piece) {
    const double from = function.from(piece);
    for (std::size_t i = 0; i < size; ++i) out[i] += x[i] >= from ? 1 : 0;
  }
  for (std::size_t i = 0; i < size; ++i) {
    const auto piece = static_cast<int>(out[i]);
    const double distance = x[i] - function.origin(piece);
    const std::span<const double> coefficients = function.coefficients(piece);
    double value = 0;
    for (std::size_t power = coefficients.size(); power-- > 0;) {
      value = (value * distance) + coefficients[power];
    }
    out[i] = value;
  }
}

}  // namespace

Piecewise Piecewise::of(const Expression& node) {
  const Packed packed(node.numbers);
  Piecewise function;
  for (std::size_t piece = 0; piece < packed.pieces(); ++piece) {
    const std::span<const double> coefficients = packed.coefficients(piece);
    function.pieces.push_back(
        {packed.from(piece), packed.origin(piece), {coefficients.begin(), coefficients.end()}});
  }
  return function;
}

Expression Piecewise::at(Expression x) const {
  Expression node{.op = Expression::Op::piecewise};
  node.numbers.push_back(static_cast<double>(pieces[0].coefficients.size()));
  for (const Piece& piece : pieces) {
    node.numbers.insert(node.numbers.end(), {piece.from, piece.origin});
    node.numbers.insert(node.numbers.end(), piece.coefficients.begin(), piece.coefficients.end());
  }
  node.arguments.push_back(std::move(x));
  return node;
}

Piecewise Piecewise::derivative() const {
  Piecewise slope = *this;
  for (Piece& piece : slope.pieces) {
    std::vector<double>& coefficients = piece.coefficients;
    for (std::size_t power = 0; power < coefficients.size(); ++power) {
      coefficients[power] *= static_cast<double>(power);
    }
    if (coefficients.size() > 1) coefficients.erase(coefficients.begin());
  }
  return slope;
}

void evaluate_piecewise(const Operands& operands) {
  const Packed function(operands.constants);
  if (function.pieces() == 1) return evaluate_polynomial(function, operands);
  evaluate_pieces(function, operands);
}

}  // namespace logitude
