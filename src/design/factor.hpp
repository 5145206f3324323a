#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "data/schema.hpp"
#include "formula/expression.hpp"

namespace logitude {

/// An expression with the values that it may take, the reference first.
struct Factor {
  Expression expression;
  std::vector<Expression> levels;  ///< Constants.

  template <class Archive>
  void serialize(Archive& archive) {
    archive(expression, levels);
  }
};

/// Finds the values of an expression among a factor's levels.
class LevelCoder {
 public:
  static constexpr std::int32_t unknown = -1;

  /// `field` is what the expression yields on the data at hand.
  LevelCoder(const std::vector<Expression>& levels, const Field& field);

  /// Writes each value's position among the levels, or `unknown`.
  void code(const double* values, std::size_t rows, std::int32_t* positions) const;

 private:
  // Text codes and whole numbers close together are looked up in a table; others are searched for.
  double origin_ = 0;
  std::vector<std::int32_t> table_;
  std::vector<std::pair<double, std::int32_t>> sorted_;
};

}  // namespace logitude
