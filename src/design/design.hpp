#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "design/factor.hpp"

namespace logitude {

/// Three places before column 0, where entries go that have no coefficient of their own.
enum SpareColumn : std::int32_t {
  reference_column = -1,  ///< Its coefficient is 0.
  unknown_column = -2,    ///< For a level that the fit never saw. Its coefficient is NaN.
  offset_column = -3,     ///< Its coefficient is 1.
};
inline constexpr std::size_t spare_columns = 3;

/// One entry in each row of a design: a value, in a column that factors may choose. A number is a
/// part without factors, and a factor's dummies are one part whose value is 1.
struct Part {
  struct Coding {
    Expression expression;
    std::size_t factor = 0;  ///< Whose levels it takes, in `Design::factors`.
    bool skips_reference = true;
    std::int32_t stride = 1;  ///< Columns from one level to the next.

    template <class Archive>
    void serialize(Archive& archive) {
      archive(expression, factor, skips_reference, stride);
    }
  };

  Expression value;
  std::int32_t column = 0;  ///< The first.
  std::vector<Coding> codings;

  [[nodiscard]] bool depends_on(const Expression& variable) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(value, column, codings);
  }
};

/// A variable replaced by a value, by an expression such as x + 1, or by its levels in shares.
struct Substitution {
  Expression variable;
  std::vector<Expression> values;
  std::vector<double> shares{1};

  bool operator==(const Substitution&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(variable, values, shares);
  }
};

/// A what-if for every row. Its substitutions are made in order, so x + 1 and then x = 30 give 31.
using Scenario = std::vector<Substitution>;

/// A formula's right side, frozen against the data's levels and knots: the recipe for the matrix X.
struct Design {
  std::size_t columns = 0;
  std::vector<Part> parts;
  std::vector<Factor> factors;
  /// Whether only differences within groups count, so that its matrices are centred in them.
  bool within_groups = false;

  /// The columns that a part can put entries in.
  [[nodiscard]] std::vector<std::int32_t> columns_of(const Part& part) const;
  /// What some parts, of this design or derived from it, become in a scenario.
  [[nodiscard]] std::vector<Part> with(std::vector<Part> some, const Scenario& scenario) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(columns, parts, factors, within_groups);
  }
};

/// The parts of ∂X/∂variable.
std::vector<Part> derivative(std::span<const Part> parts, const Expression& variable);

}  // namespace logitude
